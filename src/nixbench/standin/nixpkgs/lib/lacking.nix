# By namespace, the names in the real `lib` that this one does not implement.
{
  lib = [
    "applyModuleArgsIfFunction" "checkFlag" "checkReqs"
    "closePropagation" "commitIdFromGitRepo" "condConcat" "crossLists" "defaultMerge"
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
    "uniqList" "uniqListExt" "warnOnInstantiate"
  ];
  customisation = [
    "hydraJob" "makeScopeWithSplicing" "makeScopeWithSplicing'" "mapCrossIndex" "renameCrossIndexFrom"
    "renameCrossIndexTo"
  ];
  debug = [
    "testAllTrue" "throwTestFailures" "traceFnSeqN" "traceValSeqNFn"
  ];
  derivations = [
    "lazyDerivation" "warnOnInstantiate"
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
  lists = [
    "crossLists" "listDfs"
  ];
  meta = [
    "cpeFullVersionWithVendor" "getLicenseFromSpdxId" "getLicenseFromSpdxIdOr" "hiPrioSet"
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
