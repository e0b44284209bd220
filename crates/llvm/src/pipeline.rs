//! Chooses and runs LLVM's passes.

use std::ffi::{CStr, CString};

use llvm_sys::error::{LLVMDisposeErrorMessage, LLVMGetErrorMessage};
use llvm_sys::transforms::pass_builder::*;

use crate::machine::{Machine, c_string};
use crate::{Level, Message, Options};

/// Named in text, it would otherwise insist that one round leaves nothing to do.
const COMBINE: &str = "instcombine<no-verify-fixpoint>";
const TIDY: &str = "simplifycfg<switch-range-to-icmp>";

/// LLVM's `-O2`, less the passes for other languages and for profiles, and the repeats that find next to nothing in C.
fn usual_passes() -> String {
    let shape = "switch-range-to-icmp;switch-to-arithmetic";
    let share = "hoist-common-insts;sink-common-insts";
    let before_inlining = "inferattrs,function<eager-inv>(lower-expect,simplifycfg,sroa,early-cse),ipsccp,globalopt,\
         function(mem2reg),always-inline,require<globals-aa>,function(invalidate<aa>),require<profile-summary>";
    let simplify = format!(
        "sroa,early-cse<memssa>,jump-threading,correlated-propagation,{TIDY},{COMBINE},aggressive-instcombine,\
         libcalls-shrinkwrap,tailcallelim,reassociate,constraint-elimination,\
         loop-mssa(loop-instsimplify,loop-simplifycfg,licm<no-allowspeculation>,loop-rotate,licm,simple-loop-unswitch),\
         {TIDY},{COMBINE},loop(loop-idiom,indvars,loop-deletion,loop-unroll-full),\
         sroa,vector-combine,mldst-motion,gvn,bdce,{COMBINE},jump-threading,correlated-propagation,adce,memcpyopt,dse,\
         loop-mssa(licm),simplifycfg<{shape};{share}>,{COMBINE}"
    );
    let inlining = format!(
        "cgscc(devirt<4>(inline,function-attrs<skip-non-recursive-function-attrs>,\
         function<eager-inv;no-rerun>({simplify}),function-attrs,function(require<should-not-run-function-passes>))),\
         function(invalidate<should-not-run-function-passes>),\
         deadargelim,globalopt,globaldce,elim-avail-extern,rpo-function-attrs,recompute-globalsaa"
    );
    let finish = format!(
        "float2int,lower-constant-intrinsics,loop(loop-rotate,loop-deletion),loop-vectorize,loop-load-elim,{COMBINE},\
         simplifycfg<{shape};{share};forward-switch-cond;switch-to-lookup;no-keep-loops>,\
         slp-vectorizer,vector-combine,loop-unroll<O2>,sroa<preserve-cfg>,infer-alignment,{COMBINE},loop-mssa(licm),\
         alignment-from-assumptions,instsimplify,div-rem-pairs,tailcallelim,\
         simplifycfg<{shape};speculate-unpredictables>"
    );
    format!(
        "{before_inlining},{inlining},function<eager-inv>({finish}),globaldce,constmerge,rel-lookup-table-converter"
    )
}

/// Instruction selection lowers `llvm.is.constant` and `llvm.objectsize`, so `-O0` usually needs no pass at all.
fn passes(options: &Options, must_inline: bool) -> Option<CString> {
    let switches = [options.unroll_loops, options.vectorize_loops, options.vectorize_straight_code];
    Some(match options.level {
        Level::O0 => must_inline.then_some(c"always-inline")?.into(),
        Level::O1 => c"default<O1>".into(),
        // Only LLVM's own pipelines heed these switches.
        Level::O2 if switches.contains(&Some(false)) => c"default<O2>".into(),
        Level::O2 => c_string(&usual_passes()),
        Level::O3 => c"default<O3>".into(),
        Level::Os => c"default<Os>".into(),
        Level::Oz => c"default<Oz>".into(),
    })
}

pub fn optimise(machine: &Machine, options: &Options, must_inline: bool) -> Result<(), Vec<Message>> {
    let Some(passes) = passes(options, must_inline) else { return Ok(()) };
    run(machine, options, &passes)
}

pub fn run(machine: &Machine, options: &Options, passes: &CStr) -> Result<(), Vec<Message>> {
    let is_thorough = !matches!(options.level, Level::O0 | Level::O1);
    let unroll = options.unroll_loops.unwrap_or(is_thorough);
    let vectorize_loops = options.vectorize_loops.unwrap_or(is_thorough && options.level != Level::Oz);
    let vectorize_straight_code = options.vectorize_straight_code.unwrap_or(is_thorough);
    // SAFETY: the machine is live, and what is made here is freed here.
    unsafe {
        let tuning = LLVMCreatePassBuilderOptions();
        LLVMPassBuilderOptionsSetLoopUnrolling(tuning, unroll.into());
        LLVMPassBuilderOptionsSetLoopInterleaving(tuning, unroll.into());
        LLVMPassBuilderOptionsSetLoopVectorization(tuning, vectorize_loops.into());
        LLVMPassBuilderOptionsSetSLPVectorization(tuning, vectorize_straight_code.into());
        // It needs a profile to say anything.
        LLVMPassBuilderOptionsSetCallGraphProfile(tuning, 0);
        let error = LLVMRunPasses(machine.module, passes.as_ptr(), machine.target, tuning);
        LLVMDisposePassBuilderOptions(tuning);
        if error.is_null() {
            return Ok(());
        }
        let reason = LLVMGetErrorMessage(error);
        let text = CStr::from_ptr(reason).to_string_lossy().into_owned();
        LLVMDisposeErrorMessage(reason);
        Err(Message::unplaced(text))
    }
}
