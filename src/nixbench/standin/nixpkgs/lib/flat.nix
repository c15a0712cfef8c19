# The names that `lib` also offers without their namespace.
lib: {
  inherit (lib.trivial)
    add and bitAnd bitNot bitOr bitXor boolToString boolToYesNo ceil checkListOfEnum compare concat const
    deepSeq defaultTo div flip floor fromHexString functionArgs genericClosure id importJSON importTOML
    inNixShell inPureEvalMode info isBool isFloat isFunction isInt lessThan mapNullable max mergeAttrs min
    mirrorFunctionArgs mod mul "or" pathExists pipe readFile seq setFunctionArgs showWarnings
    splitByAndCompare sub throwIf throwIfNot toBaseDigits toFunction toHexString version warn warnIf warnIfNot
    xor;
  inherit (lib.fixedPoints)
    composeExtensions composeManyExtensions converge extends fix fix' makeExtensible
    makeExtensibleWithCustomName toExtension;
  inherit (lib.attrsets)
    attrByPath attrNames attrVals attrValues attrsToList cartesianProduct catAttrs chooseDevOutputs collect
    concatMapAttrs dontRecurseIntoAttrs filterAttrs filterAttrsRecursive foldAttrs foldlAttrs genAttrs
    genAttrs' getAttr getAttrFromPath getAttrs getBin getDev getFirstOutput getInclude getLib getMan getOutput
    getStatic hasAttr hasAttrByPath intersectAttrs isAttrs isDerivation listToAttrs mapAttrs mapAttrs'
    mapAttrsRecursive mapAttrsRecursiveCond mapAttrsToList mapAttrsToListRecursive mapAttrsToListRecursiveCond
    mapCartesianProduct matchAttrs mergeAttrsList nameValuePair optionalAttrs overrideExisting
    recurseIntoAttrs recursiveUpdate recursiveUpdateUntil removeAttrs setAttrByPath showAttrPath toDerivation
    updateManyAttrsByPath zipAttrs zipAttrsWith zipAttrsWithNames;
  inherit (lib.lists)
    all allUnique any compareLists concatAttrValues concatLists concatMap count drop dropEnd elem elemAt
    filter findFirst findSingle flatten fold foldl foldl' foldr forEach genList groupBy groupBy' head ifilter0
    imap0 imap1 init intersectLists isList last length map mutuallyExclusive naturalSort optional optionals
    partition range remove replaceElemAt replicate reverseList singleton sort sortOn sublist subtractLists
    tail take takeEnd toList toposort unique uniqueStrings zipLists zipListsWith;
  inherit (lib.strings)
    addContextFrom appendContext cmakeBool cmakeFeature cmakeOptionType compareVersions concatImapStrings
    concatImapStringsSep concatLines concatMapAttrsStringSep concatMapStrings concatMapStringsSep
    concatStrings concatStringsSep enableFeature enableFeatureAs escape escapeRegex escapeShellArg
    escapeShellArgs escapeURL escapeXML fileContents fixedWidthNumber fixedWidthString fromJSON getName
    getVersion hasInfix hasPrefix hasSuffix intersperse isPath isStorePath isString isStringLike
    isValidPosixName join lowerChars makeBinPath makeIncludePath makeLibraryPath makeSearchPath
    makeSearchPathOutput match mesonBool mesonEnable mesonOption nameFromURL optionalString parseDrvName
    removePrefix removeSuffix replaceString replaceStrings split splitString splitStringBy stringAsChars
    stringLength stringToCharacters substring toCamelCase toInt toIntBase10 toJSON toLower toSentenceCase
    toShellVar toShellVars toUpper trim trimWith typeOf unsafeDiscardStringContext upperChars versionAtLeast
    versionOlder withFeature withFeatureAs;
  inherit (lib.stringsWithDeps)
    fullDepEntry noDepEntry packEntry stringAfter;
  inherit (lib.customisation)
    callPackageWith callPackagesWith extendDerivation extendMkDerivation makeOverridable makeScope
    overrideDerivation;
  inherit (lib.derivations)
    addDrvOutputDependencies optionalDrvAttr unsafeDiscardOutputDependency;
  inherit (lib.meta)
    addMetaAttrs appendToName dontDistribute getExe getExe' hiPrio lowPrio setName setPrio updateName;
  inherit (lib.filesystem)
    baseNameOf dirOf hashFile packagesFromDirectoryRecursive pathIsDirectory pathIsRegularFile pathType
    readDir readFileType;
  inherit (lib.sources)
    canCleanSource cleanSource cleanSourceFilter cleanSourceWith filterSource pathHasContext sourceByRegex
    sourceFilesBySuffices;
  inherit (lib.modules)
    dischargeProperties doRename evalModules filterOverrides mergeDefinitions mkAfter
    mkAliasAndWrapDefinitions mkAliasDefinitions mkAliasOptionModule mkAssert mkBefore mkChangedOptionModule
    mkDefault mkDefinition mkDerivedConfig mkForce mkIf mkImageMediaOverride mkMerge mkMergedOptionModule
    mkOptionDefault mkOrder mkOverride mkRemovedOptionModule mkRenamedOptionModule mkRenamedOptionModuleWith
    mkVMOverride pushDownProperties setDefaultModuleLocation sortProperties;
  inherit (lib.options)
    getFiles getValues isOption literalExpression literalMD mergeDefaultOption mergeEqualOption mergeOneOption
    mergeUniqueOption mkEnableOption mkOption mkPackageOption showFiles showOption unknownModule;
  inherit (lib.types)
    defaultFunctor defaultTypeMerge isOptionType isType mkOptionType setType;
  inherit (lib.asserts)
    assertMsg assertOneOf;
  inherit (lib.debug)
    addErrorContext runTests trace traceIf traceSeq traceSeqN traceVal traceValFn traceValSeq traceValSeqFn
    traceValSeqN unsafeGetAttrPos;
  inherit (lib.versions)
    splitVersion;
  inherit (builtins)
    convertHash fromTOML getContext hasContext hashString placeholder toFile toString toXML tryEval;
}
