//! Finding the file that defines a rule.

use std::path::{Path, PathBuf};

use super::Rule;
use super::definition::{read_definition, safe_name};
use super::names::{is_nickname, parse_name_or_notation};
use super::parse::{refusal, unknown, with_grid};
use super::table::{is_definition, section};
use crate::platform::{folders_in_setting, golly_rule_folders, open_file};
use crate::{Result, Topology};

const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];
const VARIABLE: &str = "GLIDERLAB_RULES";

/// The name of the rule in a file, if that is a rule file by its own name.
pub(crate) fn rule_name_of_file(file: &str) -> Option<&str> {
    let (stem, extension) = file.rsplit(['/', '\\']).next()?.rsplit_once('.')?;
    EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension)).then_some(stem)
}

/// Where rules are sought that are not built in, in this order. The folders of [`VARIABLE`] and of Golly come last.
#[derive(Clone, Default)]
pub(crate) struct RuleSearch {
    /// The name and the text of each rule file in the pattern's zip. These even come before the built-in rules.
    pub bundled: Vec<(String, String)>,
    pub known: Vec<Rule>,
    pub folders: Vec<PathBuf>,
    pub memory: u64,
}

fn file_in(folders: &[PathBuf], name: &str) -> Option<PathBuf> {
    // A name must not lead out of its folder.
    let stem = name.replace(['/', '\\', ':'], "_");
    let mut paths =
        folders.iter().flat_map(|folder| EXTENSIONS.map(|extension| folder.join(format!("{stem}.{extension}"))));
    paths.find(|path| path.is_file())
}

impl RuleSearch {
    /// Reads what a user gives as a rule, with any grid. That may also be the path of a rule file.
    pub fn open(&self, text: &str) -> Result<(Rule, Option<Topology>)> {
        let is_path = |text: &str| rule_name_of_file(text).is_some() && !is_definition(text);
        let (path, grid) = match text.rfind(':') {
            _ if is_path(text) => (text, None),
            Some(colon) if is_path(&text[..colon]) => (&text[..colon], Some(text[colon..].parse()?)),
            _ => return self.parse(text),
        };
        Ok((self.read(Path::new(path), rule_name_of_file(path).unwrap_or_default())?, grid))
    }

    /// Reads a rule with any grid, but never as a path: a pattern file must not choose which files are opened.
    pub fn parse(&self, text: &str) -> Result<(Rule, Option<Topology>)> {
        with_grid(text, |name| match is_definition(name) {
            true => Rule::define(None, name, 0, self.memory),
            false => self.find(name)?.runnable(),
        })
    }

    /// Looks a rule up by its name. It is not checked to be [runnable](Rule::runnable), as its marks may yet be dropped.
    pub fn find(&self, name: &str) -> Result<Rule> {
        let name = name.trim();
        let bundled = |name: &str| self.bundled.iter().find(|(own, _)| own == name).map(|(_, text)| Ok(text.clone()));
        if let Some(text) = bundled(name) {
            return self.define(name, text?, bundled).map_err(|error| error.at(format_args!("the zip's rule {name}")));
        }
        let built_in = parse_name_or_notation(name).and_then(Result::ok);
        if let Some(rule) = built_in.clone().filter(|_| !is_nickname(name)) {
            return Ok(rule);
        }
        if let Some(rule) = self.known.iter().find(|rule| rule.to_string() == safe_name(name)) {
            return Ok(rule.clone());
        }
        // Golly has files for some rules that have nicknames, and they run more quickly without.
        let folders = self.all_folders(built_in.is_none());
        match file_in(&folders, name) {
            Some(path) => self.read(&path, name),
            None => built_in.ok_or_else(|| refusal(name).unwrap_or_else(|| unknown(name, &self.places(&folders)))),
        }
    }

    /// Whether some file is meant to define a rule of this name, be it a good one or not.
    pub fn has_file_for(&self, name: &str) -> bool {
        self.bundled.iter().any(|(own, _)| own == name.trim())
            || file_in(&self.all_folders(true), name.trim()).is_some()
    }

    fn all_folders(&self, with_golly: bool) -> Vec<PathBuf> {
        let mut folders = self.folders.clone();
        folders.extend(folders_in_setting(VARIABLE));
        folders.extend(golly_rule_folders().filter(|_| with_golly));
        folders
    }

    fn places(&self, folders: &[PathBuf]) -> String {
        let zip = (!self.bundled.is_empty()).then(|| "the zip".to_owned());
        let places = Vec::from_iter(zip.into_iter().chain(folders.iter().map(|folder| folder.display().to_string())));
        match places.is_empty() {
            true => "no .rule file of that name was given".into(),
            false => format!("there is no .rule, .table or .tree file of that name in {}", places.join(" or ")),
        }
    }

    fn read(&self, path: &Path, name: &str) -> Result<Rule> {
        let read = |path: &Path| read_definition(open_file(path)?.0, self.memory);
        let beside = |name: &str| {
            Some(path.with_file_name(format!("{}.rule", safe_name(name))))
                .filter(|path| path.is_file())
                .map(|path| read(&path))
        };
        read(path).and_then(|text| self.define(name, text, beside)).map_err(|error| error.at(path.display()))
    }

    /// A rule called `Foo-bar` takes the colours and names that it lacks from `Foo-shared`.
    fn define(&self, name: &str, mut text: String, beside: impl Fn(&str) -> Option<Result<String>>) -> Result<Rule> {
        let shared = name
            .rsplit_once('-')
            .filter(|_| is_definition(&text))
            .and_then(|(family, _)| beside(&format!("{family}-shared")));
        let shared = shared.transpose()?.unwrap_or_default();
        for heading in ["@COLORS", "@NAMES"] {
            if let Some((_, lines)) =
                section(&shared, 1, &[heading]).filter(|_| section(&text, 1, &[heading]).is_none())
            {
                text += &lines.fold(format!("\n{heading}\n"), |all, (_, line)| all + line + "\n");
            }
        }
        Rule::define(Some(name), &text, 0, self.memory)
    }
}
