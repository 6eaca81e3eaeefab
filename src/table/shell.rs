//! Paths in the commands that messages suggest, written so that they can be pasted.

/// `path`, quoted if this system's shell would not take it as one plain word.
pub fn shell_word(path: &str) -> String {
    if cfg!(windows) { for_powershell(path) } else { for_sh(path) }
}

fn is_plain(text: &str, marks: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || marks.contains(c))
}

fn for_sh(path: &str) -> String {
    if is_plain(path, "/._-+:") {
        path.into()
    } else {
        format!("'{}'", path.replace('\'', r"'\''"))
    }
}

/// Double quotes where they will do, as `cmd` knows no others. PowerShell takes typographic quotes
/// for plain ones.
fn for_powershell(path: &str) -> String {
    if is_plain(path, r"/._-+:\") {
        return path.into();
    }
    // The program would get a last backslash as the escape of a quote.
    let path = path.strip_suffix('\\').map_or(path.into(), |rest| format!("{rest}/"));
    if !path.contains(['$', '`', '"', '“', '”', '„']) {
        return format!("\"{path}\"");
    }
    let doubled = |c| std::iter::repeat_n(c, if "'‘’‚‛".contains(c) { 2 } else { 1 });
    format!("'{}'", String::from_iter(path.chars().flat_map(doubled)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shell_gets_the_path_back_as_it_was() {
        for (path, sh, powershell) in [
            ("Mühle/db", "Mühle/db", "Mühle/db"),
            (r"C:\mill", r"'C:\mill'", r"C:\mill"),
            (r"C:\My Games\", r"'C:\My Games\'", r#""C:\My Games/""#),
            ("Nine Men's", r"'Nine Men'\''s'", r#""Nine Men's""#),
            ("$HOME’s `x", "'$HOME’s `x'", "'$HOME’’s `x'"),
            ("„Mühle“ 'b'", r"'„Mühle“ '\''b'\'''", "'„Mühle“ ''b'''"),
        ] {
            assert_eq!([for_sh(path), for_powershell(path)], [sh, powershell]);
        }
    }
}
