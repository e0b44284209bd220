//! Real projects, built by their own build files with `CC=cbcc` and checked by their own tests.

use crate::toolbox::{Toolbox, folder};
use crate::{Filter, debian};
use anyhow::{Result, ensure};
use cbcc_generate::process::limited;
use std::fs::File;
use std::time::Instant;

struct Project {
    /// Debian's source packages. The script runs in the first, and finds the others beside it.
    sources: &'static [&'static str],
    needs: &'static [&'static str],
    script: &'static str,
}

const AUTOTOOLS: &[&str] = &["autoconf", "automake", "libtool", "pkg-config"];

const PROJECTS: [Project; 8] = [
    // Lua's own test only starts the interpreter, so the interpreter runs LuaUnit's suite too.
    Project {
        sources: &["lua5.4", "lua-unit"],
        needs: &[],
        script: r#"make -j"$JOBS" CC="$CC -std=gnu99" linux
            make test
            lua=$PWD/src/lua
            cd ../../lua-unit/lua-unit
            "$lua" run_unit_tests.lua"#,
    },
    Project {
        sources: &["zlib"],
        needs: &[],
        // Without shared libraries, configure would carry on and `make test` would skip them.
        script: r#"./configure
            make -j"$JOBS"
            make teststatic testshared test64"#,
    },
    Project {
        sources: &["sqlite3"],
        needs: &["tcl-dev", "zlib1g-dev"],
        script: r#"CFLAGS=-O2 ./configure --disable-shared
            make -j"$JOBS" sqlite3 testfixture
            test "$(./sqlite3 :memory: 'select 6 * 7')" = 42
            # Some tests expect to be refused a read-only file or /root, so root runs them as nobody, in a copy.
            if [ "$(id -u)" = 0 ]; then
                copy=$(mktemp -d)
                trap 'rm -rf "$copy"' EXIT
                cp -a . "$copy"
                chown -R nobody "$copy"
                cd "$copy"
                unprivileged="setpriv --reuid=nobody --regid=nogroup --clear-groups env HOME=$copy"
            fi
            $unprivileged ./testfixture test/veryquick.test"#,
    },
    Project {
        sources: &["cjson"],
        needs: &["cmake"],
        script: r#"cmake -B build -DCMAKE_BUILD_TYPE=Release -DENABLE_CJSON_UTILS=On
            cmake --build build -j"$JOBS"
            ctest --test-dir build --output-on-failure --no-tests=error"#,
    },
    Project {
        sources: &["fribidi"],
        needs: &["meson"],
        script: r#"meson setup build -Ddocs=false
            meson test -C build --print-errorlogs"#,
    },
    Project {
        sources: &["jansson"],
        needs: AUTOTOOLS,
        // Debian's patch lets the test of exported symbols read today's `nm`.
        script: r#"dpkg-source --before-build .
            autoreconf --install
            ./configure
            make -j"$JOBS"
            make -j"$JOBS" check"#,
    },
    Project {
        sources: &["libyaml"],
        needs: AUTOTOOLS,
        script: r#"autoreconf --install
            ./configure
            make -j"$JOBS"
            make -j"$JOBS" check"#,
    },
    Project {
        sources: &["lz4"],
        needs: &[],
        script: r#"make -j"$JOBS"
            make check"#,
    },
];

pub fn run(tools: &Toolbox, filter: &Filter) -> Result<()> {
    let chosen: Vec<_> = PROJECTS.iter().filter(|project| filter.admits(project.sources[0])).collect();
    ensure!(!chosen.is_empty(), "no project has such a name");
    let mut failed = Vec::new();
    for project in chosen {
        if !project.passes(tools)? {
            failed.push(project.sources[0]);
        }
    }
    ensure!(failed.is_empty(), "these projects fail: {}", failed.join(", "));
    Ok(())
}

impl Project {
    fn passes(&self, tools: &Toolbox) -> Result<bool> {
        debian::install(&[self.needs, &["make"]].concat())?;
        let unpack = |package: &&str| debian::unpack(package, &format!("projects/{package}"));
        let trees = self.sources.iter().map(unpack).collect::<Result<Vec<_>>>()?;
        let name = self.sources[0];
        let log_path = folder("projects")?.join(format!("{name}.log"));
        let log = File::create(&log_path)?;
        let start = Instant::now();
        let mut shell = limited("sh", 1800);
        shell.args(["-exc", self.script]).current_dir(&trees[0]).stdout(log.try_clone()?).stderr(log);
        shell.env("CC", &tools.cbcc).env("CBCC_VERIFY", "1").env("JOBS", rayon::current_num_threads().to_string());
        let passes = shell.status()?.success();
        let verdict = if passes { "passes".to_owned() } else { format!("FAILS; see {}", log_path.display()) };
        println!("{name:10}{:5} s  {verdict}", start.elapsed().as_secs());
        Ok(passes)
    }
}
