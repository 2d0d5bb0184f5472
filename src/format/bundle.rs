//! Zip files, which bundle patterns with the rules that they need. Nothing is unpacked to disk, and no script is run.

use std::io::Read;
use std::path::Path;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use super::Format;
use super::input::{MAX_INPUT, too_much_input};
use super::strings::extension;
use crate::error::quoted;
use crate::limits::check_memory;
use crate::rule::{read_definition, rule_name_of_file};
use crate::words::counted;
use crate::{Error, Result};

const MOST_LISTED: usize = 50;

struct Member {
    name: String,
    method: CompressionMethod,
    is_encrypted: bool,
    place: ZipArchiveEntryWayfinder,
}

pub(crate) struct Bundle<'a> {
    archive: ZipSliceArchive<&'a [u8]>,
    members: Vec<Member>,
}

fn damaged(error: rawzip::Error) -> Error {
    Error::invalid(format!("the zip file is damaged ({error})"))
}

impl Member {
    fn file_name(&self) -> &str {
        self.name.rsplit('/').next().unwrap_or_default()
    }

    fn extension(&self) -> String {
        extension(self.file_name())
    }

    /// How likely it is a pattern by its name, from 0 to 2. Text and images may only describe one.
    fn rank(&self) -> u8 {
        match self.extension().as_str() {
            "txt" | "png" => 1,
            "" if ["readme", "license"].iter().any(|name| self.name.to_ascii_lowercase().ends_with(name)) => 0,
            "" => 2,
            extension => 2 * u8::from(extension.parse::<Format>().is_ok()),
        }
    }
}

impl<'a> Bundle<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self> {
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let mut members = Vec::new();
        let mut entries = archive.entries();
        while let Some(entry) = entries.next_entry().map_err(damaged)? {
            let name =
                String::from_utf8_lossy(entry.file_path().as_ref()).replace('\\', "/").replace(char::is_control, "_");
            if name == "[Content_Types].xml" || name == "META-INF/manifest.xml" {
                return Err(Error::unsupported(
                    "unsupported kind of file: this is a spreadsheet or a document; save it as CSV",
                ));
            }
            let is_hidden =
                name.starts_with("__MACOSX/") || name.rsplit('/').next().is_some_and(|file| file.starts_with('.'));
            if !entry.is_dir() && !is_hidden {
                let is_encrypted = entry.flags().is_encrypted();
                members.push(Member {
                    name,
                    method: entry.compression_method(),
                    is_encrypted,
                    place: entry.wayfinder(),
                });
            }
        }
        Ok(Self { archive, members })
    }

    fn pattern_members(&self) -> impl Iterator<Item = &Member> {
        let best = self.members.iter().map(Member::rank).max().unwrap_or(0).max(1);
        self.members.iter().filter(move |member| member.rank() == best)
    }

    /// The paths of the patterns.
    pub fn patterns(&self) -> Vec<String> {
        self.pattern_members().map(|member| member.name.clone()).collect()
    }

    /// What to tell the user of any scripts.
    pub fn note_on_scripts(&self) -> Option<String> {
        let scripts =
            self.members.iter().filter(|member| ["lua", "py", "pl"].contains(&member.extension().as_str())).count();
        (scripts > 0).then(|| format!("skipped {} in the zip; scripts are never run", counted(scripts, "script")))
    }

    /// The name and the text of each rule file: first those beside the `pattern`, and a `.rule` before its older forms.
    pub fn rules(&self, pattern: &str, memory: u64) -> Result<Vec<(String, String)>> {
        let mut bytes = 0;
        let mut named =
            Vec::from_iter(self.members.iter().filter_map(|member| Some((rule_name_of_file(&member.name)?, member))));
        named.sort_by_key(|(_, member)| {
            (Path::new(&member.name).parent() != Path::new(pattern).parent(), member.extension())
        });
        let read = named.into_iter().map(|(name, member)| {
            let text = self.reader(member).and_then(|reader| read_definition(reader, memory));
            let text = text.map_err(|error| error.at(quoted(&member.name)))?;
            bytes += 4 * text.len() as u128;
            check_memory(|| "reading the zip's rules".into(), bytes, memory).map(|()| (name.to_owned(), text))
        });
        read.collect()
    }

    /// The path and the bytes of the only pattern, or of the one whose path, file name or bare name is `wanted`.
    pub fn pattern(&self, wanted: Option<&str>) -> Result<(&str, impl Read + '_)> {
        let is_called = |member: &&Member, wanted: &str| {
            let file = member.file_name();
            [Some(file), file.split('.').next()].contains(&Some(wanted))
        };
        let exact = self.members.iter().find(|member| Some(member.name.as_str()) == wanted);
        let fitting = self.pattern_members().filter(|member| wanted.is_none_or(|wanted| is_called(member, wanted)));
        if let [member] = exact.map_or_else(|| fitting.collect(), |member| vec![member])[..] {
            return Ok((&member.name, self.reader(member).map_err(|error| error.at(quoted(&member.name)))?));
        }
        let names = self.patterns();
        let list = String::from_iter(names.iter().take(MOST_LISTED).map(|name| format!("\n  {name}")));
        let more = if names.len() > MOST_LISTED { "\n  and more" } else { "" };
        Err(match (wanted, self.note_on_scripts()) {
            (_, Some(_)) if names.is_empty() => {
                Error::unsupported("the zip holds no pattern, and its scripts are never run")
            }
            _ if names.is_empty() => Error::invalid("the zip holds no pattern"),
            (Some(wanted), _) => {
                Error::invalid(format!("{} is not one member of the zip; choose from:{list}{more}", quoted(wanted)))
            }
            (None, _) => {
                Error::invalid(format!("the zip holds {} patterns; choose one as the member:{list}{more}", names.len()))
            }
        })
    }

    fn reader(&self, member: &Member) -> Result<impl Read + '_> {
        if member.place.uncompressed_size_hint() > MAX_INPUT {
            return Err(too_much_input());
        }
        let entry = self.archive.get_entry(member.place).map_err(damaged)?;
        let unpacked: Box<dyn Read> = match member.method {
            _ if member.is_encrypted => return Err(Error::unsupported("this needs a password; unpack the zip first")),
            CompressionMethod::STORE => Box::new(entry.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
            _ => return Err(Error::unsupported("this is packed in an unusual way; unpack the zip first")),
        };
        Ok(entry.verifying_reader(unpacked))
    }
}
