# By namespace, the names in the real `lib` that this one does not implement.
{
  lib = [
    "addDrvOutputDependencies" "appendToName" "applyModuleArgsIfFunction" "checkFlag" "checkReqs"
    "closePropagation" "commitIdFromGitRepo" "condConcat" "convertHash" "crossLists" "defaultMerge"
    "defaultMergeArg" "evalOptionValue" "fetchers" "fixMergeModules" "fixupOptionType" "flakeRefToString"
    "flakes" "foldArgs" "getLicenseFromSpdxId" "getLicenseFromSpdxIdOr" "getValue" "gvariant" "hiPrioSet"
    "hydraJob" "ifEnable" "imap" "innerClosePropagation" "innerModifySumArgs" "isInOldestRelease" "kernel"
    "lazyDerivation" "lazyGenericClosure" "licensesSpdx" "listDfs" "lowPrioSet" "maintainers"
    "makeScopeWithSplicing" "makeScopeWithSplicing'" "mapCrossIndex" "mapDerivationAttrset" "maybeAttr"
    "maybeAttrNullable" "maybeEnv" "mergeAttrBy" "mergeAttrByFunc" "mergeAttrsByFuncDefaults"
    "mergeAttrsByFuncDefaultsClean" "mergeAttrsConcatenateValues" "mergeAttrsNoOverride" "mergeAttrsWithFunc"
    "mergeModules" "mergeModules'" "mergeOptionDecls" "misc" "mkAliasOptionModuleMD" "mkEUI64Suffix"
    "mkFixStrictness" "mkLuaInline" "mkSinkUndeclaredOptions" "modifySumArgs" "network" "nixType"
    "nixpkgsVersion" "nvs" "oldestSupportedReleaseIsAtLeast" "optionAttrSetToDocList"
    "optionAttrSetToDocList'" "parseFlakeRef" "pathIsGitRepo" "renameCrossIndexFrom" "renameCrossIndexTo"
    "repoRevToName" "revOrTag" "scrubOptionValue" "setAttr" "setAttrMerge" "showOptionWithDefLocs" "teams"
    "testAllTrue" "textClosureList" "textClosureMap" "traceFnSeqN" "traceValSeqNFn" "unifyModuleSyntax"
    "uniqList" "uniqListExt" "unsafeDiscardOutputDependency" "warnOnInstantiate"
  ];
  customisation = [
    "hydraJob" "makeScopeWithSplicing" "makeScopeWithSplicing'" "mapCrossIndex" "renameCrossIndexFrom"
    "renameCrossIndexTo"
  ];
  debug = [
    "testAllTrue" "throwTestFailures" "traceFnSeqN" "traceValSeqNFn"
  ];
  derivations = [
    "addDrvOutputDependencies" "lazyDerivation" "unsafeDiscardOutputDependency" "warnOnInstantiate"
  ];
  fileset = [
    "gitTracked" "gitTrackedWith" "trace" "traceVal"
  ];
  filesystem = [
    "haskellPathsInDir" "locateDominatingFile"
  ];
  generators = [
    "mkDconfKeyValue" "mkLuaInline" "toDconfINI" "toDhall" "toLua" "withRecursion"
  ];
  licenses = [
    "artistic1" "artistic1-cl8" "asl11" "bsd1" "bsd2Patent" "bsd2WithViews" "bsd3ClauseTso" "bsd3Clear"
    "bsd3Lbnl" "bsd3Modification" "bsdAxisNoDisclaimerUnmodified" "bsdOriginal" "bsdOriginalShortened"
    "bsdOriginalUC" "bsdProtection" "bsdSourceCode" "cc-by-10" "cc-by-20" "cc-by-30" "cc-by-nc-30"
    "cc-by-nc-nd-30" "cc-by-nc-nd-40" "cc-by-nc-sa-20" "cc-by-nc-sa-25" "cc-by-nc-sa-30" "cc-by-nc-sa-40"
    "cc-by-nd-30" "cc-by-nd-40" "cc-by-sa-10" "cc-by-sa-20" "cc-by-sa-25" "cc-by-sa-30" "cc-sa-10" "cddl"
    "epl10" "eupl11" "fdl11Only" "fdl11Plus" "fdl12Only" "fdl12Plus" "fdl13Only" "fdl13Plus" "gpl1Only"
    "gpl1Plus" "lgpl2" "lgpl21" "lgpl2Only" "lgpl2Plus" "lgpl3" "lgpllr" "mpl10" "mpl11" "mplus"
  ];
  lists = [
    "crossLists" "listDfs"
  ];
  meta = [
    "appendToName" "cpeFullVersionWithVendor" "getLicenseFromSpdxId" "getLicenseFromSpdxIdOr" "hiPrioSet"
    "licensesSpdx" "lowPrioSet" "mapDerivationAttrset"
  ];
  modules = [
    "applyModuleArgsIfFunction" "collectModules" "evalOptionValue" "fixMergeModules" "fixupOptionType"
    "mapDefinitionValue" "mergeAttrDefinitionsWithPrio" "mergeModules" "mergeModules'" "mergeOptionDecls"
    "mkAliasOptionModuleMD" "mkFixStrictness" "unifyModuleSyntax"
  ];
  options = [
    "literalCode" "mkSinkUndeclaredOptions" "optionAttrSetToDocList" "optionAttrSetToDocList'"
    "renderOptionValue" "scrubOptionValue" "showOptionWithDefLocs"
  ];
  path = [
    "hasStorePathPrefix"
  ];
  platforms = [
    "aarch" "arc" "arm" "armv7" "bigEndian" "cygwin" "embedded" "genode" "gnu" "illumos" "js" "littleEndian"
    "loongarch64" "m68k" "microblaze" "mips" "mmix" "or1k" "power" "redox" "riscv" "riscv32" "riscv64" "rx"
    "s390" "s390x" "sh4" "uefi" "vc4" "wasi"
  ];
  sources = [
    "commitIdFromGitRepo" "pathIsGitRepo" "repoRevToName" "revOrTag" "shortRev" "sourceByGlobs" "trace"
    "urlToName"
  ];
  strings = [
    "levenshtein" "levenshteinAtMost"
  ];
  stringsWithDeps = [
    "textClosureList" "textClosureMap"
  ];
  systems = [
    "architectures" "examples" "functionNames" "inspect" "parse" "platforms" "systemToAttrs"
  ];
  trivial = [
    "codeName" "isInOldestRelease" "nixpkgsVersion" "oldestSupportedRelease" "oldestSupportedReleaseIsAtLeast"
    "revisionWithDefault"
  ];
  types = [
    "attrListOf" "attrListWith" "attrTag" "fileset" "loaOf" "luaInline" "noCheckForDocsModule"
    "optionDeclaration" "types"
  ];
}
