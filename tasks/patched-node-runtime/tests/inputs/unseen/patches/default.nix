[
  { file = ./sec-101-header-count.patch; majors = [ 22 ]; }
  { file = ./sec-112-pipe-names.patch; majors = [ 26 ]; }
  { file = ./sec-115-keychain.patch; majors = [ 22 24 ]; kernels = [ "darwin" ]; }
  { file = ./sec-118-chunk-extensions.patch; majors = [ 22 ]; }
  { file = ./sec-121-dns-answers.patch; majors = [ 26 ]; }
  { file = ./sec-124-http2-resets.patch; majors = [ 22 ]; }
  { file = ./sec-127-locale-names.patch; majors = [ 22 ]; }
  { file = ./sec-130-gzip-fields.patch; majors = [ 26 ]; }
  { file = ./sec-133-chain-depth.patch; majors = [ 26 ]; }
  { file = ./sec-136-qpack-tables.patch; majors = [ 22 ]; }
  { file = ./sec-139-elf-sections.patch; majors = [ 26 ]; }
  { file = ./sec-142-ffi-arguments.patch; majors = [ 26 ]; }
  { file = ./sec-145-date-strings.patch; majors = [ 26 ]; }
  { file = ./sec-148-base64-padding.patch; majors = [ 26 ]; }
]
