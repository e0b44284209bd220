//! The options of gcc and clang that cbcc does not act on: those it may pass over, and those it must refuse.
//!
//! In each list, a name that ends in `*` stands for all that begin so.

/// These steer another compiler's optimiser or its messages, so either form leaves the meaning alone.
pub const TUNING: &str = "-faggressive-loop-optimizations -falign-functions* -falign-jumps* -falign-labels* \
    -falign-loops* -fallow-store-data-races -fbranch-count-reg -fcaller-saves -fcode-hoisting -fconserve-stack \
    -fcprop-registers -fcrossjumping -fcse-* -fdce -fdebug-types-section -fdefer-pop \
    -fdevirtualize* -fdiagnostics-show-* -fdiagnostics-urls* -fdiagnostics-absolute-paths -fdse -fdwarf2-cfi-asm \
    -fearly-inlining -feliminate-unused-debug-* -fexpensive-optimizations -ffat-lto-objects -ffloat-store \
    -fforward-propagate -fgcse* -fgraphite* -fguess-branch-probability -fident -fif-conversion* -findirect-inlining \
    -finline-functions* -finline-limit* -finline-small-functions -fintegrated-as -fipa-* -fira-* -fisolate-* \
    -fivopts -flifetime-dse* -floop-* -flto-* -fmacro-backtrace-limit=* -fmerge-constants -fmerge-all-constants \
    -fmerge-debug-strings -fmessage-length=* -fmodulo-sched* -fmove-loop-invariants -foptimize-strlen \
    -fpartial-inlining -fpch-preprocess -fpeel-loops -fpeephole* -fpredictive-commoning -fprefetch-loop-arrays \
    -fprintf-return-value -frandom-seed=* -frecord-gcc-switches -free -frename-registers -freorder-* -frerun-* \
    -fsched* -fshow-column -fshrink-wrap* -fsplit-loops -fsplit-paths -fsplit-wide-types -fstandalone-debug \
    -fstore-merging -fstrength-reduce -fstrict-flex-arrays* -fthread-jumps -ftracer -ftrack-macro-expansion* \
    -ftrapping-math -ftree-* -funit-at-a-time -funswitch-loops -fuse-linker-plugin -fvar-tracking* \
    -fvariable-expansion-in-unroller -fvect-cost-model* -fverbose-asm -fvisibility-inlines-hidden -fweb \
    -fwhole-program -fworking-directory -faddrsig -maccumulate-outgoing-args -mvzeroupper -mieee-fp \
    -mprefer-vector-width=* -mtls-dialect=* -minline-all-stringops";

/// These ask for what cbcc does anyway.
const ALREADY_SO: &str = "-pipe -m64 -mabi=sysv -mfpmath=sse -mhard-float -mlong-double-80 -mno-ms-bitfields \
    -fasm -fdollars-in-identifiers -fextended-identifiers -fsigned-bitfields -fno-unsigned-bitfields \
    -fexcess-precision=standard -fexcess-precision=fast -ftoplevel-reorder -fzero-initialized-in-bss \
    -freg-struct-return -flax-vector-conversions -ftrivial-auto-var-init=uninitialized -fzero-call-used-regs=skip \
    -fno-canonical-system-headers -no-canonical-prefixes -Qunused-arguments \
    -fsanitize-address-use-after-scope -fsanitize-address-use-after-return=always \
    -gno-* -gz* -gcolumn-info -grecord-gcc-switches -gstrict-dwarf -gpubnames -ggnu-pubnames -gdwarf32 --param=*";

const REFUSED: &[(&str, &str)] = &[
    ("-fsanitize-*", "the sanitizers have no such setting in cbcc; see docs/debugging.md"),
    ("-fhardened", "name the checks that you want, such as `-fstack-protector-strong`; see docs/debugging.md"),
    ("-fopenmp* -fopenacc -fgnu-tm -ftree-parallelize-loops=*", "cbcc has no OpenMP or the like; use threads"),
    ("-m32 -m16 -mx32 -mabi=* -mfpmath=* -msoft-float -mlong-double-*", "on x86-64, cbcc has only the System V ABI"),
    (
        "--coverage -coverage -fprofile* -ftest-coverage -fcoverage-mapping -p -pg -finstrument-functions* \
         -fpatchable-function-entry=* -mfentry",
        "cbcc does not instrument code",
    ),
    (
        "-fshort-wchar -funsigned-bitfields -fpcc-struct-return -mms-bitfields -fleading-underscore -ffixed-* \
         -fcall-used-* -fcall-saved-* -mregparm=* -mpreferred-stack-boundary=* -mincoming-stack-boundary=* \
         -mstackrealign -fsplit-stack",
        "cbcc keeps to the platform's ABI",
    ),
    (
        "-fms-extensions -fplan9-extensions -fblocks -fsingle-precision-constant -traditional -traditional-cpp \
         -fdirectives-only -fno-asm -fno-signed-bitfields -I-",
        "cbcc does not have this dialect of C",
    ),
    ("-frounding-math -fsignaling-nans -fexcess-precision=*", "the optimiser assumes the default floating-point modes"),
    (
        "-ftrivial-auto-var-init=* -fzero-call-used-regs=* -fstack-check* -fnon-call-exceptions \
         -mindirect-branch* -mfunction-return=* -mretpoline -mstack-protector-guard*",
        "cbcc does not generate these checks",
    ),
    ("-fno-toplevel-reorder -fno-zero-initialized-in-bss -fkeep-*", "use the `section` and `used` attributes"),
    ("-gsplit-dwarf -gstabs* -gdwarf64 -gctf* -gbtf", "debug information is DWARF, in the object"),
    ("-save-temps* --save-temps* -fdump-* -fstack-usage", "use `-E`, `-S` or `--emit=` to see each stage"),
    ("-fanalyzer -fplugin* -specs* --specs* -wrapper -Xclang -mllvm", "it belongs to another compiler's insides"),
];

fn lists(list: &str, option: &str) -> bool {
    list.split(' ').any(|name| name.strip_suffix('*').map_or(name == option, |start| option.starts_with(start)))
}

/// Whether `option` may be passed over. `positive` is its spelling without any `no-`.
pub fn is_harmless(option: &str, positive: &str, is_on: bool) -> bool {
    let turns_off_what_is_missing = || !is_on && refusal(positive).is_some() && refusal(option).is_none();
    is_looked_up(option)
        && (lists(ALREADY_SO, option)
            || (lists(TUNING, positive) && refusal(option).is_none())
            || turns_off_what_is_missing())
}

/// Why cbcc cannot obey `option`, if it is one that users may expect.
pub fn refusal(option: &str) -> Option<&'static str> {
    REFUSED.iter().find(|(list, _)| is_looked_up(option) && lists(list, option)).map(|&(_, reason)| reason)
}

/// Long command lines are mostly these, which no list here holds.
fn is_looked_up(option: &str) -> bool {
    option == "-I-" || !["-I", "-D", "-W", "-L", "-l"].iter().any(|start| option.starts_with(start))
}
