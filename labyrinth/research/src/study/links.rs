//! The links by which players take part in a study, and the secrets in them.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use labyrinth_text::{Diagnostic, Source};

/// What stands before the pass in a player's link. A browser sends no fragment to a server's log.
const PASS_MARK: &str = "#study=";

/// What stands before the secret in the link for everybody.
const JOIN_MARK: &str = "/join/";

const LINKS_HEADING: &str = "code,link";
const MAX_ADDRESS_CHARACTERS: usize = 500;

/// 128 random bits. Comparing two takes the same time wherever they differ.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Secret(pub u128);

impl PartialEq for Secret {
    fn eq(&self, other: &Self) -> bool {
        std::hint::black_box(self.0 ^ other.0) == 0
    }
}

/// The right to add to the recordings of one code. It is written `CODE.SECRET`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pass {
    pub code: String,
    pub secret: Secret,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the link's secret is cut short or mistyped")]
pub struct BadSecret;

impl Display for Secret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for Secret {
    type Err = BadSecret;

    fn from_str(digits: &str) -> Result<Self, BadSecret> {
        let is_whole = digits.len() == 32 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
        let number = u128::from_str_radix(digits, 16).ok().filter(|_| is_whole);
        number.map(Self).ok_or(BadSecret)
    }
}

impl Display for Pass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.code, self.secret)
    }
}

impl FromStr for Pass {
    type Err = BadSecret;

    fn from_str(text: &str) -> Result<Self, BadSecret> {
        let (code, secret) = text.split_once('.').ok_or(BadSecret)?;
        Ok(Self {
            code: code.to_owned(),
            secret: secret.parse()?,
        })
    }
}

/// Whether a browser can be sent there, and a link to it can stand in a message unbroken.
pub(super) fn is_web_address(text: &str) -> bool {
    let rest = (text.strip_prefix("https://")).or_else(|| text.strip_prefix("http://"));
    rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_alphanumeric() || c == '['))
        && text.len() <= MAX_ADDRESS_CHARACTERS
        && !text.contains(|c: char| c.is_whitespace() || c.is_control() || "\"<>".contains(c))
}

/// The address of the folder in which players find the browser build. It ends with a slash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SiteAddress(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "write the address of the site's folder, such as https://example.org/maze/, with no space, comma, ? or #"
)]
pub struct BadAddress;

impl FromStr for SiteAddress {
    type Err = BadAddress;

    fn from_str(typed: &str) -> Result<Self, BadAddress> {
        let typed = typed.trim();
        let folder = typed.strip_suffix("/index.html").unwrap_or(typed);
        match is_web_address(folder) && !folder.contains(['?', '#', ',', ';']) {
            true => Ok(Self(format!("{}/", folder.trim_end_matches('/')))),
            false => Err(BadAddress),
        }
    }
}

impl SiteAddress {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The address that a list of links was written for.
    pub fn of_links(links: &Source) -> Option<Self> {
        let (before, _) = links.text().split_once(PASS_MARK)?;
        before[before.rfind("http://").max(before.rfind("https://"))?..]
            .parse()
            .ok()
    }

    pub fn link_for_everybody(&self, secret: Secret) -> String {
        format!("{}{JOIN_MARK}{secret}", self.0.trim_end_matches('/'))
    }

    /// For the researcher: each player's own link.
    pub fn links_csv(&self, passes: &[Pass]) -> String {
        let mut text = format!("{LINKS_HEADING}\n");
        for pass in passes {
            let _ = writeln!(text, "{},{}{PASS_MARK}{pass}", pass.code, self.0);
        }
        text
    }
}

/// The passes in a list of links. Only the links are read, so the researcher may add columns, sort
/// the rows, and save it from any spreadsheet.
pub fn passes_in(links: &Source) -> Result<Vec<Pass>, Diagnostic> {
    after_each(PASS_MARK, links).collect()
}

/// The secret of the link for everybody, in a text that holds that link.
pub fn join_secret_in(text: &Source) -> Result<Option<Secret>, Diagnostic> {
    after_each(JOIN_MARK, text).next().transpose()
}

/// Reads the word that follows the last `mark` of each line that has one.
fn after_each<T: FromStr<Err = BadSecret>>(
    mark: &'static str,
    source: &Source,
) -> impl Iterator<Item = Result<T, Diagnostic>> {
    (source.text().lines().zip(1..)).filter_map(move |(text, line)| {
        let (_, rest) = text.rsplit_once(mark)?;
        let mut words = rest.split(|c: char| !c.is_ascii_alphanumeric() && !".-".contains(c));
        let read = words.next()?.parse();
        Some(read.map_err(|cause| on_line(source, line, cause)))
    })
}

pub(super) fn on_line(source: &Source, line: usize, cause: impl Display) -> Diagnostic {
    let mut error = Diagnostic::about_file(source.name(), format!("line {line}: {cause}"));
    error.line = line;
    error
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_are_read_back_however_a_spreadsheet_saved_them() {
        let site: SiteAddress = " https://example.org/join/index.html".parse().unwrap();
        let passes = [("CRV933", 7), ("A-1", u128::MAX)].map(|(code, secret)| Pass {
            code: code.into(),
            secret: Secret(secret),
        });
        let clean = site.links_csv(&passes);
        assert!(clean.contains("\nCRV933,https://example.org/join/#study=CRV933.000"));
        let resaved = clean.replace(',', "\";\"").replace('\n', "\";sent\r\n\"");
        for text in [&clean, &format!("\u{feff}\"{resaved}")] {
            assert_eq!(passes_in(&Source::new("f", text)).unwrap(), passes);
            assert_eq!(
                SiteAddress::of_links(&Source::new("f", text)),
                Some(site.clone())
            );
        }
        let cut = Source::new("f", &clean.replace("ffff\n", "\n"));
        assert_eq!(passes_in(&cut).unwrap_err().line, 3);
        let everybody = Source::new("f", &site.link_for_everybody(Secret(9)));
        assert_eq!(join_secret_in(&everybody), Ok(Some(Secret(9))));
    }

    #[test]
    fn only_a_web_folder_is_an_address() {
        for typed in [
            "example.org",
            "javascript:x",
            "https://",
            "http://a b",
            "http://a/#b",
        ] {
            assert_eq!(typed.parse::<SiteAddress>(), Err(BadAddress), "{typed}");
        }
    }
}
