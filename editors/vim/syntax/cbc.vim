" Continuation based C: Vim's C syntax, with segments, environments and tasks.
if exists('b:current_syntax')
  finish
endif
runtime! syntax/c.vim

syntax keyword cbcType __code __rectype
syntax keyword cbcQualifier __data __out
syntax keyword cbcConstant __return __environment _CbC_return _CbC_environment __exit __CBC__
" These two are ordinary names outside a `par goto`.
syntax match cbcStatement /\<par\ze\_s\+goto\>/
syntax match cbcStatement /\%(\<par\_s\+goto\>\_[^;]*\)\@400<=\<iterate\ze\s*(/
syntax match cbcSegment /\%(\<\%(goto\|__code\)\s\+\)\@40<=\h\w*\ze\s*(/

highlight default link cbcType Type
highlight default link cbcQualifier StorageClass
highlight default link cbcConstant Constant
highlight default link cbcStatement Statement
highlight default link cbcSegment Function

let b:current_syntax = 'cbc'
