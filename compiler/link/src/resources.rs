//! What Windows shows and asks about an executable: its manifest, icon and version information.

use std::str::FromStr;

use editpe::types::{FixedFileInfo, VersionU16, VersionU32};
use editpe::{ToIcon, VersionInfo, VersionStringTable};
use object::pe;

use crate::Error;
use crate::resource_tree::{self, Resources, US_ENGLISH};

#[derive(Default)]
pub struct WindowsOptions {
    /// Start without a console.
    pub windowed: bool,
    /// Ask for an administrator's rights on starting.
    pub elevate: bool,
    pub icon: Option<Icon>,
    pub version: Option<Version>,
    /// The details that Explorer shows, by their names in `StringFileInfo`, such as `CompanyName`.
    pub details: Vec<(&'static str, String)>,
}

/// The images of an `.ico` file, and the group that lists them by number.
pub struct Icon {
    images: Vec<Vec<u8>>,
    group: Vec<u8>,
}

impl Icon {
    pub fn new(file: Vec<u8>) -> Option<Self> {
        // A group starts as the file does. `icons` gives each image after its entry, which ends with room for its number.
        const HEADER: usize = 6;
        const DESCRIPTION: usize = 12;
        let entries = file.icons().ok()?;
        let mut icon = Self { images: Vec::new(), group: file[..HEADER].to_vec() };
        for (entry, number) in entries.iter().zip(1..=u16::MAX) {
            icon.group.extend(entry[..DESCRIPTION].iter().chain(&number.to_le_bytes()));
            icon.images.push(entry[DESCRIPTION + size_of::<u16>()..].to_vec());
        }
        Some(icon)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version([u16; 4]);

impl FromStr for Version {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "a version is one to four numbers up to 65535, with dots between them, such as 1.2.0";
        let numbers = text.split('.').map(str::parse).collect::<Result<Vec<u16>, _>>().map_err(|_| FORM)?;
        let mut padded = [0; 4];
        padded.get_mut(..numbers.len()).ok_or(FORM)?.copy_from_slice(&numbers);
        Ok(Self(padded))
    }
}

/// Gives the resource section, for loading at the relative address `address`.
pub fn build(options: &WindowsOptions, address: u32) -> Result<Vec<u8>, Error> {
    let mut resources = Resources::from([(pe::RT_MANIFEST, vec![manifest(options.elevate).into()])]);
    if let Some(Icon { images, group }) = &options.icon {
        resources.extend([(pe::RT_ICON, images.clone()), (pe::RT_GROUP_ICON, vec![group.clone()])]);
    }
    if options.version.is_some() || !options.details.is_empty() {
        resources.insert(pe::RT_VERSION, vec![version_info(options).try_build().map_err(|_| Error::VersionTooLong)?]);
    }
    Ok(resource_tree::lay_out(&resources, address))
}

/// Every executable has a manifest: without one, Windows takes a program named `setup` or `update` for an installer, and
/// reports itself as Windows 8. The system named is Windows 10 and 11, and the dependency gives dialogs today's look.
fn manifest(elevate: bool) -> String {
    let level = if elevate { "requireAdministrator" } else { "asInvoker" };
    format!(
        r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<assembly xmlns="urn:schemas-microsoft-com:asm.v1" manifestVersion="1.0">
  <trustInfo xmlns="urn:schemas-microsoft-com:asm.v3">
    <security>
      <requestedPrivileges>
        <requestedExecutionLevel level="{level}" uiAccess="false"/>
      </requestedPrivileges>
    </security>
  </trustInfo>
  <compatibility xmlns="urn:schemas-microsoft-com:compatibility.v1">
    <application>
      <supportedOS Id="{{8e0f7a12-bfb3-4fe8-b9a5-48fd50a15a9a}}"/>
    </application>
  </compatibility>
  <dependency>
    <dependentAssembly>
      <assemblyIdentity type="win32" name="Microsoft.Windows.Common-Controls" version="6.0.0.0"
        processorArchitecture="*" publicKeyToken="6595b64144ccf1df" language="*"/>
    </dependentAssembly>
  </dependency>
</assembly>
"#
    )
}

fn version_info(options: &WindowsOptions) -> VersionInfo {
    const UTF_16: u16 = 1200;

    let Version(numbers) = options.version.unwrap_or_default();
    let [major, minor, patch, build] = numbers.map(u32::from);
    let version = VersionU32 { major: major << 16 | minor, minor: patch << 16 | build };
    let text = format!("{major}.{minor}.{patch}.{build}");
    let strings = [("FileVersion", &text), ("ProductVersion", &text)]
        .into_iter()
        .chain(options.details.iter().map(|(name, value)| (*name, value)))
        .map(|(name, value)| (name.to_owned(), value.clone()))
        .collect();
    VersionInfo {
        info: FixedFileInfo { file_version: version, product_version: version, ..Default::default() },
        strings: vec![VersionStringTable { key: format!("{US_ENGLISH:04x}{UTF_16:04x}"), strings }],
        vars: vec![VersionU16 { major: US_ENGLISH, minor: UTF_16 }],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_has_up_to_four_numbers() {
        assert_eq!("1.2".parse(), Ok(Version([1, 2, 0, 0])));
        assert_eq!("1.2.3.65535".parse(), Ok(Version([1, 2, 3, 65535])));
        for wrong in ["", "1.", "1.2.3.4.5", "65536", "1.0-beta"] {
            assert!(wrong.parse::<Version>().is_err(), "{wrong}");
        }
    }
}
