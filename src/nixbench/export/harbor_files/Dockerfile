FROM debian:13.1-slim

RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates curl git nix-bin python3 \
    && rm -rf /var/lib/apt/lists/*

COPY nixbench /opt/nixbench
COPY workspace /workspace
RUN sh /opt/nixbench/install.sh

ENV NIX_PATH=@nix_path@
ENV NIX_BUILD_SHELL=/opt/nixbench/stdenv/bash
ENV LANG=C.UTF-8

RUN useradd --create-home agent && chown -R agent /workspace /nix \
    && if [ -d /root/.cache ]; then cp -R /root/.cache /home/agent && chown -R agent /home/agent; fi
USER agent
WORKDIR /workspace
