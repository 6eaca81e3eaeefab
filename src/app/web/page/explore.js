// Explore: every turn with its value.

import { isBlank, newDesk, studyOf } from "./desk.js";
import { button, card, row } from "./dom.js";
import { addBestLine, handOver, missingCard, turnList, valueStatus } from "./parts.js";
import { score, scoreTools } from "./score.js";

/** @type {import("./app.js").View} */
export const explore = {
  draw(app) {
    const { here, desk } = app;
    const actions = row(
      button("Best line", () => addBestLine(app), { disabled: !here.value || Boolean(here.ending) }),
      desk.study.tree.end > 0 && handOver(app, "review"),
      button("New game", () => app.show(newDesk("explore", desk.home, studyOf(desk.study.game)), "push"), {
        disabled: isBlank(desk),
      }),
    );
    return {
      scene: { steps: here.steps, values: true },
      status: valueStatus(app),
      panel: [missingCard(app), card(score(app), scoreTools(app), actions), turnList(app)],
    };
  },
};
