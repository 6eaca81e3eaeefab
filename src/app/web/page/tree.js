// A game with its variations. A turn is known by its path: the turns from the start up to it.
// No function changes its tree.

/** @typedef {{parent: number, move: string, intro?: string, comment?: string}} Node */

/**
 * @typedef {object} Tree
 * @property {Node[]} nodes The first is the start. Each other follows its parent, whose first child goes on with its line.
 * @property {number} end How many turns of the first line are the game. Any after them are a variation.
 */

/** @param {string[]} line @returns {Tree} */
export function treeOf(line) {
  return { nodes: [{ parent: 0, move: "" }, ...line.map((move, parent) => ({ parent, move }))], end: line.length };
}

/**
 * Whether two names are of one turn, in whatever order its removals were made.
 * @param {string} one
 * @param {string} other
 */
export function isSameTurn(one, other) {
  return one === other || String(one.split("x").sort()) === String(other.split("x").sort());
}

/** @param {string[]} line @param {string[]} path */
export function startsWith(line, path) {
  return path.every((move, i) => isSameTurn(move, line[i] ?? ""));
}

/** @param {string[]} one @param {string[]} other */
export function isSameLine(one, other) {
  return one.length === other.length && startsWith(one, other);
}

/**
 * For each node, its children.
 * @param {Tree} tree
 */
export function childrenOf({ nodes }) {
  const children = nodes.map(() => /** @type {number[]} */ ([]));
  nodes.forEach(({ parent }, node) => node > 0 && children[parent]?.push(node));
  return children;
}

/**
 * The start, and the nodes of as much of `path` as the tree has.
 * @param {Tree} tree
 * @param {string[]} path
 */
function along({ nodes }, path) {
  const found = [0];
  nodes.forEach(({ parent, move }, node) => {
    if (node > 0 && parent === found.at(-1) && isSameTurn(move, path[found.length - 1] ?? "")) found.push(node);
  });
  return found;
}

/** @param {Tree} tree @param {string[]} path @returns {number | undefined} */
export function nodeAt(tree, path) {
  return along(tree, path)[path.length];
}

/** @param {Tree} tree @param {number} node */
export function pathTo({ nodes }, node) {
  const path = [];
  for (let at = node; at > 0; at = nodes[at]?.parent ?? 0) path.push(nodes[at]?.move ?? "");
  return path.reverse();
}

/**
 * The path to the end of the line that goes on from `node`.
 * @param {Tree} tree
 * @param {number} node
 */
function lineFrom(tree, node) {
  return pathTo(
    tree,
    tree.nodes.reduce((last, { parent }, next) => (next > last && parent === last ? next : last), node),
  );
}

/** @param {Tree} tree */
export function gameOf(tree) {
  return lineFrom(tree, 0).slice(0, tree.end);
}

/**
 * `path`, and the turns that go on from it: those of the game if it lies on that.
 * @param {Tree} tree
 * @param {string[]} path
 */
export function lineThrough(tree, path) {
  const [game, node] = [gameOf(tree), nodeAt(tree, path)];
  if (startsWith(game, path)) return game;
  return node === undefined ? path : lineFrom(tree, node);
}

/**
 * With those turns of `path` that it lacks, as a last variation.
 * @param {Tree} tree
 * @param {string[]} path
 * @returns {Tree}
 */
export function withPath(tree, path) {
  const [found, first] = [along(tree, path), tree.nodes.length];
  const added = path
    .slice(found.length - 1)
    .map((move, i) => ({ parent: i ? first + i - 1 : (found.at(-1) ?? 0), move }));
  return added.length > 0 ? { ...tree, nodes: [...tree.nodes, ...added] } : tree;
}

/**
 * Only the nodes in `order`, which has each parent before its children.
 * @param {Tree} tree
 * @param {number[]} order
 */
function rearranged({ nodes }, order) {
  const places = new Map(order.map((node, place) => [node, place]));
  return order.flatMap((node) => nodes[node] ?? []).map((node) => ({ ...node, parent: places.get(node.parent) ?? 0 }));
}

/**
 * With `line` as the game. The game before becomes a variation.
 * @param {Tree} tree
 * @param {string[]} line
 * @returns {Tree}
 */
export function withGame(tree, line) {
  const first = along(tree, line);
  return { nodes: rearranged(tree, [...new Set([...first, ...tree.nodes.keys()])]), end: first.length - 1 };
}

/**
 * Without the last turn of `path`, and all that follows it.
 * @param {Tree} tree
 * @param {string[]} path
 * @returns {Tree}
 */
export function without(tree, path) {
  const [cut, kept] = [nodeAt(tree, path), new Set([0])];
  tree.nodes.forEach(({ parent }, node) => node !== cut && kept.has(parent) && kept.add(node));
  const end = cut && startsWith(gameOf(tree), path) ? path.length - 1 : tree.end;
  return { nodes: rearranged(tree, [...kept]), end };
}

/**
 * @param {Tree} tree
 * @param {string[]} path
 * @param {string} text
 * @returns {Tree}
 */
export function withComment(tree, path, text) {
  const [at, comment] = [nodeAt(tree, path), text.trim() || undefined];
  return { ...tree, nodes: tree.nodes.map((node, place) => (place === at ? { ...node, comment } : node)) };
}
