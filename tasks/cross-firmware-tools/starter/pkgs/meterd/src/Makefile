PKG_CONFIG ?= pkg-config
CC_FOR_BUILD ?= cc

meterd: meterd.c reading.pb-c.c registers.h units.h crctab.h
	$(CC) -o $@ $(filter %.c,$^) -lframe $$($(PKG_CONFIG) --cflags --libs libprotobuf-c libpng zlib)

reading.pb-c.c:
	echo 'syntax = "proto3"; message Reading { uint64 watt_hours = 1; }' > reading.proto
	protoc-c --c_out=. reading.proto

registers.h:
	printf '%s\n' STATUS ENERGY VOLTAGE | regmapc > $@

units.h:
	python3 -c 'import pystache; print(pystache.render("#define UNIT \"{{unit}}\"", {"unit": "Wh"}))' > $@

mkcrctab: mkcrctab.c
	$(CC_FOR_BUILD) -o $@ $< -lz

crctab.h: mkcrctab
	./mkcrctab > $@

install: meterd
	install -Dt $(PREFIX)/bin $<
