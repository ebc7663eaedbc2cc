//! Words of a command that people will paste into their shell.

use super::problem::printable;

/// For PowerShell on Windows, and otherwise for a POSIX shell.
pub(crate) fn quote(word: &str) -> String {
    // shlex would also quote `=`, which is harmless after a command's name and is in every `--set`.
    if !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "=_-./".contains(c)) {
        word.to_owned()
    } else if cfg!(windows) {
        for_powershell(word)
    } else {
        for_posix(word)
    }
}

/// Reports spell out what could drive a terminal or a log, which in plain quotes would make it another word.
fn needs_codes(word: &str) -> bool {
    printable(word) != word
}

fn for_posix(word: &str) -> String {
    if !needs_codes(word) {
        return shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into();
    }
    let escaped = |byte: u8| match byte {
        b' '..=b'~' if !br"'\:#".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("$'{}'", word.bytes().map(escaped).collect::<String>())
}

/// In double quotes, so that a word with nothing to escape suits `cmd` too.
fn for_powershell(word: &str) -> String {
    let needs_codes = needs_codes(word);
    let escaped = |c: char| match c {
        '$' | '`' | '"' | '“' | '”' | '„' => format!("`{c}"),
        _ if needs_codes && (c.is_control() || ":#".contains(c)) => format!("$([char]{})", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", word.chars().map(escaped).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_is_given_nothing_to_expand() {
        assert_eq!(for_powershell("C:/my game/it's.toml"), r#""C:/my game/it's.toml""#);
        assert_eq!(for_powershell(r#"a="$(b)`”"#), r#""a=`"`$(b)```”""#);
        assert_eq!(for_powershell("::\n"), r#""$([char]58)$([char]58)$([char]10)""#);
    }
}
