//! Lists the tools: which versions will do, and where each can be had, with the quickest source first.

use std::env;
use std::ffi::OsString;

use super::install::{Source, Tool};
use super::probe::Probe;
use super::releases::Release;
use super::system::Package;
use super::version::{Requirement, Version};

/// The build rearranges Trunk's output, so it relies on one version's file names.
pub fn trunk() -> Tool {
    let version = Version::from([0, 21, 14]);
    Tool {
        name: "trunk",
        probe: Probe::FirstOnPath,
        requirement: Requirement::Matches(version.clone()),
        sources: vec![
            Source::Conda(format!("trunk={version}")),
            Source::Download(Release::Trunk(version.clone())),
            Source::Cargo { package: "trunk", version },
        ],
    }
}

/// Debian's version 108 rejects the flags in `index.html`.
pub fn wasm_opt() -> Tool {
    let version = Version::from([121]);
    Tool {
        name: "wasm-opt",
        probe: Probe::FirstOnPath,
        requirement: Requirement::AtLeast(version.clone()),
        sources: vec![
            Source::Conda(format!("binaryen={version}")),
            Source::Download(Release::Binaryen(version)),
            Source::System(Package::Binaryen),
        ],
    }
}

/// Each of wasm-bindgen's programs reads only the output of the library with its own version.
pub fn wasm_bindgen(program: &'static str, library: Version) -> Tool {
    Tool {
        name: program,
        probe: Probe::FirstOnPath,
        requirement: Requirement::Matches(library.clone()),
        sources: vec![
            Source::Download(Release::WasmBindgen(library.clone())),
            Source::Cargo { package: "wasm-bindgen-cli", version: library },
        ],
    }
}

/// Playwright needs Node 20, and ESLint needs 20.9.
pub fn node() -> Tool {
    Tool {
        name: "node",
        probe: Probe::FirstOnPath,
        requirement: Requirement::AtLeast([20, 9].into()),
        sources: vec![
            Source::Conda("nodejs=22".to_owned()),
            Source::Download(Release::Node([22, 22, 0].into())),
            Source::System(Package::Node),
        ],
    }
}

/// Some systems package npm apart from Node. Versions before 7 cannot read the lock file.
pub fn npm() -> Tool {
    Tool { name: "npm", requirement: Requirement::AtLeast([7].into()), ..node() }
}

pub fn actionlint() -> Tool {
    let version = Version::from([1, 7, 12]);
    Tool {
        name: "actionlint",
        probe: Probe::FirstOnPath,
        requirement: Requirement::AtLeast(version.clone()),
        sources: vec![
            Source::Conda(format!("actionlint={version}")),
            Source::Download(Release::Actionlint(version)),
        ],
    }
}

pub fn python(oldest: Version) -> Tool {
    Tool {
        name: "Python (with venv)",
        probe: Probe::Python,
        requirement: Requirement::AtLeast(oldest),
        sources: vec![Source::Conda("python=3.12".to_owned()), Source::System(Package::Python)],
    }
}

/// Google publishes drivers at their present address from version 115 on.
pub fn browser() -> Tool {
    let requirement = Requirement::AtLeast([115].into());
    match env::var_os("GRIDLOOM_BROWSER") {
        Some(chosen) => Tool {
            name: "the browser in GRIDLOOM_BROWSER to be Chrome or Chromium",
            probe: Probe::Browser(vec![chosen]),
            requirement,
            sources: Vec::new(),
        },
        None => Tool {
            name: "Chrome or Chromium",
            probe: Probe::Browser(usual_browsers()),
            requirement,
            sources: vec![Source::System(Package::Browser)],
        },
    }
}

fn usual_browsers() -> Vec<OsString> {
    let names = [
        "google-chrome",
        "google-chrome-stable",
        "chromium",
        "chromium-browser",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
    ];
    let mut browsers = names.map(OsString::from).to_vec();
    for windows_folder in ["ProgramFiles", "ProgramFiles(x86)", "LocalAppData"] {
        if let Some(mut path) = env::var_os(windows_folder) {
            path.push(r"\Google\Chrome\Application\chrome.exe");
            browsers.push(path);
        }
    }
    browsers
}

/// A driver refuses a browser of another major version.
pub fn chromedriver(browser: &Version) -> Tool {
    Tool {
        name: "chromedriver",
        probe: Probe::AnyOnPath,
        requirement: Requirement::Matches([browser.major()].into()),
        sources: vec![
            Source::Download(Release::ChromeDriver(browser.clone())),
            Source::System(Package::ChromeDriver),
        ],
    }
}

/// The page's colours need `light-dark()`, which came in version 120.
pub fn firefox() -> Tool {
    Tool {
        name: "Firefox",
        probe: Probe::Browser(["firefox", "firefox-esr"].map(OsString::from).to_vec()),
        requirement: Requirement::AtLeast([120].into()),
        sources: vec![Source::System(Package::Firefox)],
    }
}

pub fn geckodriver() -> Tool {
    let version = Version::from([0, 37, 1]);
    Tool {
        name: "geckodriver",
        probe: Probe::AnyOnPath,
        requirement: Requirement::AtLeast([0, 36].into()),
        sources: vec![
            Source::Conda(format!("geckodriver={version}")),
            Source::Cargo { package: "geckodriver", version },
        ],
    }
}

pub fn webkit_driver() -> Tool {
    Tool {
        name: "WebKitWebDriver",
        probe: Probe::Unversioned,
        requirement: Requirement::Any,
        sources: vec![Source::System(Package::WebKitDriver)],
    }
}

pub fn xvfb() -> Tool {
    Tool {
        name: "Xvfb",
        probe: Probe::Unversioned,
        requirement: Requirement::Any,
        sources: vec![Source::System(Package::Xvfb)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tool_takes_only_the_versions_that_work() {
        let bindgen = || wasm_bindgen("wasm-bindgen", [0, 2, 130].into());
        let driver = || chromedriver(&[156, 0, 8078, 159].into());
        let cases = [
            (node(), "v18.20.4", false),
            (node(), "v20.8.1", false),
            (node(), "v20.20.2", true),
            (node(), "v26.10.0", true),
            (wasm_opt(), "wasm-opt version 108", false),
            (wasm_opt(), "wasm-opt version 121", true),
            (trunk(), "trunk 0.17.5", false),
            (trunk(), "trunk 0.21.14", true),
            (bindgen(), "wasm-bindgen 0.2.131", false),
            (bindgen(), "wasm-bindgen 0.2.130", true),
            (driver(), "ChromeDriver 155.0.8059.12", false),
            (driver(), "ChromeDriver 157.0.8100.3", false),
            (driver(), "ChromeDriver 156.0.8078.73", true),
            (firefox(), "Mozilla Firefox 115.14.0esr", false),
            (firefox(), "Mozilla Firefox 153.9.0esr", true),
        ];
        for (tool, printed, expected) in cases {
            let version = Version::find_in(printed).unwrap();
            assert_eq!(tool.requirement.accepts(&version), expected, "{printed}");
        }
    }
}
