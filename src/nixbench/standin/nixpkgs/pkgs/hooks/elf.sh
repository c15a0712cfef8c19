addDriverRunpath() { _lacks "a way to patch ELF files"; }
autoPatchelf() { _lacks "a way to patch ELF files"; }
