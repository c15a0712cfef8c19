libframe.so: frame.c
	$(CC) -shared -fPIC -o $@ $<

install: libframe.so
	install -Dt $(PREFIX)/lib $<
