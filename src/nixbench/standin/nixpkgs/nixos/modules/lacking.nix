# By parent, the real options that the stand-in does not implement. `*` leads into an option's submodule.
{
  "" = [
    "appstream" "console" "docker-containers" "documentation" "dysnomia" "ec2" "fonts" "gtk" "hardware" "ids"
    "image" "isSpecialisation" "jobs" "location" "nixops" "oci" "openstack" "passthru" "power"
    "powerManagement" "programs" "qt" "qt5" "snapraid" "sound" "specialisation" "swapDevices" "xdg" "zramSwap"
  ];
  "boot" = [
    "bcache" "bcachefs" "binfmt" "binfmtMiscRegistrations" "blacklistedKernelModules" "bootMount" "bootspec"
    "cleanTmpDir" "consoleLogLevel" "copyKernels" "crashDump" "devShmSize" "devSize" "earlyVconsoleSetup"
    "extraGrubEntries" "extraGrubEntriesBeforeNixos" "extraModprobeConfig" "extraModulePackages"
    "extraSystemdUnitPaths" "extraTTYs" "growPartition" "grubDevice" "grubSplashImage" "hardwareScan" "initrd"
    "isNspawnContainer" "iscsi-initiator" "kernelPackages" "kernelPatches" "kexec" "modprobeConfig"
    "nixStoreMountOpts" "plymouth" "postBootCommands" "resumeDevice" "runSize" "specialFileSystems"
    "stage2Greeting" "supportedFilesystems" "swraid" "systemd" "systemdExecutable" "tmp" "tmpOnTmpfs"
    "tmpOnTmpfsSize" "uki" "uvesafb" "zfs" "zswap"
  ];
  "boot.kernel" = [ "enable" "features" "randstructSeed" "sysfs" ];
  "boot.loader" = [
    "external" "generationsDir" "generic-extlinux-compatible" "gummiboot" "initScript" "limine" "refind"
    "supportsInitrdSecrets" "timeout"
  ];
  "boot.loader.efi" = [ "efiSysMountPoint" ];
  "boot.loader.grub" = [
    "backgroundColor" "configurationLimit" "configurationName" "copyKernels" "default" "efiInstallAsRemovable"
    "efiSupport" "enableCryptodisk" "entryOptions" "extraConfig" "extraEntries" "extraEntriesBeforeNixOS"
    "extraFiles" "extraGrubInstallArgs" "extraInstallCommands" "extraPerEntryConfig" "extraPrepareConfig"
    "font" "fontSize" "forceInstall" "forcei686" "fsIdentifier" "gfxmodeBios" "gfxmodeEfi" "gfxpayloadBios"
    "gfxpayloadEfi" "ipxe" "memtest86" "mirroredBoots" "splashImage" "splashMode" "storePath"
    "subEntryOptions" "theme" "timeout" "timeoutStyle" "useOSProber" "users" "version" "zfsPackage"
    "zfsSupport"
  ];
  "boot.loader.systemd-boot" = [
    "bootCounting" "configurationLimit" "consoleMode" "editor" "edk2-uefi-shell" "extraEntries" "extraFiles"
    "extraInstallCommands" "graceful" "installDeviceTree" "memtest86" "netbootxyz" "rebootForBitlocker"
    "sortKey" "windows" "xbootldrMountPoint"
  ];
  "containers.*" = [ "flake" "localMacAddress" "networkNamespace" "nixpkgs" "pkgs" ];
  "containers.*.extraVeths.*" = [ "localMacAddress" ];
  "environment" = [
    "binsh" "budgie" "checkConfigurationOptions" "cinnamon" "corePackages" "cosmic" "debuginfodServers"
    "defaultPackages" "enableAllTerminfo" "enableDebugInfo" "enlightenment" "extraOutputsToInstall"
    "extraSetup" "freetds" "gnome" "homeBinInPath" "ldso" "ldso32" "localBinInPath" "lxqt" "mate"
    "memoryAllocator" "pantheon" "plasma6" "profileRelativeEnvVars" "profileRelativeSessionVariables"
    "profiles" "shell" "shells" "stub-ld" "unixODBCDrivers" "usrbinenv" "wordlist" "wvdial" "xfce"
  ];
  "fileSystems.*" = [
    "autoFormat" "autoResize" "depends" "enable" "encrypted" "formatOptions" "label" "mountPoint" "noCheck"
    "overlay" "stratis"
  ];
  "i18n" = [
    "consoleColors" "consoleFont" "consoleKeyMap" "consolePackages" "consoleUseXkbConfig" "defaultCharset"
    "extraLocaleSettings" "extraLocales" "glibcLocales" "imperativeLocale" "inputMethod" "localeCharsets"
    "supportedLocales"
  ];
  "meta" = [ "buildDocsInSandbox" "doc" "teams" ];
  "networking" = [
    "bonds" "bridges" "connman" "defaultGateway" "defaultGateway6" "defaultGatewayWindowSize" "dhcpcd"
    "dnsExtensionMechanism" "dnsSingleRequest" "enableB43Firmware" "enableIntel2100BGFirmware"
    "enableIntel2200BGFirmware" "enableIntel3945ABGFirmware" "enableRT73Firmware" "enableRTL8192cFirmware"
    "enableRalinkFirmware" "extraResolvconfConf" "fooOverUDP" "getaddrinfo" "greTunnels" "ifstate" "ipips"
    "iproute2" "ipvlans" "jool" "localCommands" "macvlans" "modemmanager" "networkmanager" "openconnect"
    "proxy" "resolvconf" "resolvconfOptions" "rxe" "sits" "stevenblack" "supplicant" "tcpcrypt"
    "tempAddresses" "timeServers" "ucarp" "usePredictableInterfaceNames" "vlans" "vswitches" "wg-quick"
    "wireguard" "wireless" "wlanInterfaces"
  ];
  "networking.firewall" = [
    "allInterfaces" "autoLoadConntrackHelpers" "backend" "checkReversePath" "connectionTrackingModules"
    "extraPackages" "extraReversePathFilterRules" "filterForward" "logRefusedPackets" "logRefusedUnicastsOnly"
    "logReversePathDrops" "package" "pingLimit"
  ];
  "networking.interfaces.*" = [
    "assertions" "ip4" "ip6" "ipAddress" "ipv6Address" "ipv6PrefixLength" "macAddress" "mtu" "name"
    "preferTempAddress" "prefixLength" "proxyARP" "tempAddress" "virtual" "virtualOwner" "virtualType"
    "wakeOnLan" "warnings"
  ];
  "networking.interfaces.*.ipv4" = [ "routes" ];
  "networking.interfaces.*.ipv6" = [ "routes" ];
  "networking.nat" = [
    "dmzHost" "externalIP" "externalIPv6" "extraCommands" "extraStopCommands" "forwardPorts" "internalIPv6s"
  ];
  "networking.nftables" = [
    "checkRuleset" "checkRulesetRedirects" "extraDeletions" "flattenRulesetFile" "flushRuleset"
    "preCheckRuleset" "ruleset" "rulesetFile" "tables"
  ];
  "nix" = [
    "allowedUsers" "autoOptimiseStore" "binaryCachePublicKeys" "binaryCaches" "buildCores" "buildMachines"
    "channel" "checkAllErrors" "checkConfig" "chrootDirs" "daemonCPUSchedPolicy" "daemonGroup"
    "daemonIONiceLevel" "daemonIOSchedClass" "daemonIOSchedPriority" "daemonUser" "distributedBuilds" "enable"
    "envVars" "extraOptions" "firewall" "gc" "maxJobs" "nixPath" "nrBuildUsers" "optimise" "readOnlyStore"
    "registry" "requireSignedBinaryCaches" "sandboxPaths" "sshServe" "systemFeatures" "trustedBinaryCaches"
    "trustedUsers" "useChroot" "useSandbox"
  ];
  "nixpkgs" = [ "buildPlatform" "crossSystem" "flake" "localSystem" ];
  "security" = [
    "account-utils" "acme" "agnos" "allowSimultaneousMultithreading" "allowUserNamespaces" "apparmor" "audit"
    "auditd" "chromiumSuidSandbox" "doas" "duosec" "enableWrappers" "forcePageTableIsolation" "googleOsLogin"
    "initialRootPassword" "ipa" "isolate" "krb5" "lockKernelModules" "loginDefs" "lsm" "pam" "pki" "please"
    "protectKernelImage" "rtkit" "run0" "shadow" "soteria" "sudo-rs" "tpm2" "unprivilegedUsernsClone"
    "virtualisation" "virtualization" "wrapperDir" "wrapperDirSize"
  ];
  "security.polkit" = [
    "adminIdentities" "enablePkexecWrapper" "extraArgs" "extraConfig" "package" "settings"
  ];
  "security.sudo" = [
    "configFile" "defaultOptions" "execWheelOnly" "extraConfig" "extraRules" "keepTerminfo" "package"
  ];
  "security.wrappers.*" = [ "enable" "program" ];
  "services" = [
    "SystemdJournal2Gelf" "_3proxy" "a2boot" "accounts-daemon" "acme-dns" "acpid" "activemq" "actkbd" "actual"
    "adguardhome" "adw-bluetooth" "aerospike" "aesmd" "agate" "agorakit" "airsonic" "akkoma" "alerta"
    "alice-lg" "alloy" "alps" "amazon-cloudwatch-agent" "amazon-ssm-agent" "amule" "ananicy" "angrr"
    "anki-sync-server" "anubis" "anuko-time-tracker" "apache-kafka" "apcupsd" "arbtt" "archisteamfarm" "aria2"
    "armagetronad" "arsenik" "artalk" "asterisk" "asusd" "atalkd" "atd" "atftpd" "athens" "atticd" "atuin"
    "audiobookshelf" "authelia" "auto-cpufreq" "auto-epp" "autobrr" "autofs" "automatic-timezoned" "automx2"
    "automysqlbackup" "autorandr" "autossh" "autossh-ng" "autosuspend" "autotierfs" "avahi" "awstats" "ax25"
    "ayatana-indicators" "babeld" "bacula-dir" "bacula-fd" "bacula-sd" "baikal" "bamf" "bazarr" "bcachefs"
    "bcg" "beanstalkd" "bee" "beesd" "below" "bentopdf" "bepasty" "beszel" "biboumi" "bind" "bird" "bird-lg"
    "birdwatcher" "bitbox-bridge" "bitcoind" "bitlbee" "bitmagnet" "bitwarden-directory-connector-cli"
    "bitwarden_rs" "blackfire-agent" "blendfarm" "blockbook-frontend" "blocky" "bloop" "blueman" "bluemap"
    "bluesky-pds" "boinc" "bonsaid" "bookstack" "borgbackup" "borgmatic" "bosun" "bpftune" "brltty"
    "broadcast-box" "btrbk" "btrfs" "buffyboard" "buildbot-master" "buildbot-worker" "buildkite-agents"
    "byedpi" "c2fmzq-server" "cachefilesd" "cachix-agent" "cachix-watch-store" "caddy" "cadvisor" "cage"
    "calibre-server" "calibre-web" "canaille" "canto-daemon" "cassandra" "castopod" "castsponsorskip"
    "cato-client" "centrifugo" "ceph" "certmgr" "certspotter" "cfdyndns" "cfssl" "cgit" "cgminer"
    "changedetection-io" "chhoto-url" "chisel-server" "chromadb" "chrony" "cinnamon" "cjdns" "clamav" "clatd"
    "clickhouse" "clight" "clipcat" "clipmenu" "cloud-init" "cloudflare-ddns" "cloudflare-dyndns"
    "cloudflare-warp" "cloudflared" "cloudlog" "cntlm" "cockpit" "cockroachdb" "cocoon" "code-server" "coder"
    "codimd" "collabora-online" "collectd" "colord" "commafeed" "compton" "confd" "conman" "connman" "consul"
    "consul-template" "convos" "cook-cli" "coredns" "corerad" "corosync" "corteza" "coturn" "couchdb"
    "cpuminer-cryptonight" "cpupower-gui" "crab-hole" "create_ap" "croc" "cron" "cross-seed"
    "crossfire-server" "crossmacro" "crowdsec" "crowdsec-firewall-bouncer" "cryptpad" "cyrus-imap" "dae"
    "dante" "darkhttpd" "das_watchdog" "dashy" "datadog-agent" "davfs2" "davis" "davmail" "dawarich" "db-rest"
    "dbus" "ddccontrol" "ddclient" "ddns-updater" "deconz" "deluge" "dendrite" "dependency-track"
    "desktopManager" "devmon" "devpi-server" "dex" "deye-dummycloud" "dgraph" "dictd" "diod" "discourse"
    "disnix" "displayManager" "distccd" "dkimproxy-out" "dleyna" "dleyna-renderer" "dleyna-server" "dnscache"
    "dnscrypt-proxy" "dnscrypt-proxy2" "dnsdist" "dnsmasq" "dnsproxy" "do-agent" "dockerRegistry"
    "docling-serve" "documize" "docuseal" "docuum" "doh-proxy-rust" "doh-server" "dokuwiki" "dolibarr"
    "domoticz" "dovecot2" "dragonflydb" "drasl" "draupnir" "drbd" "druid" "drupal" "dsnet" "dspam" "duckdns"
    "duckling" "dump1090-fa" "dunst" "duplicati" "duplicity" "dwm-status" "dysnomia" "e-imzo" "earlyoom"
    "easytier" "ebusd" "echoip" "ecs-agent" "eg25-manager" "eintopf" "ejabberd" "elasticsearch"
    "elasticsearch-curator" "elephant" "emacs" "endlessh" "endlessh-go" "engelsystem" "ente" "envfs" "envoy"
    "epgstation" "epmd" "ergo" "ergochat" "erigon" "errbot" "ersatztv" "esdm" "espanso" "esphome" "etcd"
    "etebase-server" "eternal-terminal" "etesync-dav" "evcc" "evdevremapkeys" "evremap" "exim" "expressvpn"
    "factorio" "fail2ban" "fakeroute" "fanout" "fastnetmon-advanced" "fcgiwrap" "fcron" "fedimintd" "fediwall"
    "felix" "ferm" "ferretdb" "fider" "filebeat" "filebrowser" "firebird" "firefly-iii"
    "firefly-iii-data-importer" "firefox-syncserver" "fireqos" "firewalld" "firezone" "flannel" "flap-alerted"
    "flaresolverr" "flarum" "flatpak" "flexget" "flood" "fluent-bit" "fluentd" "fluidd" "foldingAtHome"
    "foldingathome" "forgejo" "foundationdb" "fprintd" "fractalart" "framework-control" "freeciv" "freefall"
    "freenet" "freeradius" "freescout" "freeswitch" "freshrss" "frigate" "froide-govplan" "frp" "frr" "fstrim"
    "fusionInventory" "fwupd" "g3proxy" "g810-led" "galene" "gammu-smsd" "gancio" "garage" "gatus" "gdomap"
    "gemstash" "geoclue2" "geoipupdate" "geoserver" "geph" "gerbil" "gerrit" "geth" "getty" "ghostunnel"
    "gitDaemon" "gitea" "gitea-actions-runner" "github-runners" "gitlab" "gitlab-runner" "gitolite" "gitwatch"
    "gitweb" "glance" "glances" "glitchtip" "glpiAgent" "glusterfs" "gmediarender" "gnome" "gns3-server"
    "gnunet" "go-autoconfig" "go-camo" "go-csp-collector" "go-httpbin" "go-neb" "go-shadowsocks2" "go2rtc"
    "goatcounter" "gobgpd" "gocd-agent" "gocd-server" "gocron" "godns" "goeland" "gokapi" "gollum" "gonic"
    "goss" "gotenberg" "gotify" "gotosocial" "goupile" "govee2mqtt" "goxlr-utility" "gpm" "gpsd" "grafana"
    "grafana-image-renderer" "grafana-to-ntfy" "grafana_reporter" "graphical-desktop" "graphite" "grav"
    "graylog" "greenclip" "greetd" "grocy" "gs1200-exporter" "guacamole-client" "guacamole-server" "guix"
    "gvfs" "gvpe" "h2o" "hadoop" "handheld-daemon" "hans" "haproxy" "hardware" "harmonia" "haste-server"
    "hatsu" "haveged" "haven" "hbase" "hbase-standalone" "hdapsd" "hddfancontrol" "headphones" "headplane"
    "headscale" "healthchecks" "heapster" "heartbeat" "hebbot" "hedgedoc" "heisenbridge" "hercules-ci-agent"
    "hickory-dns" "hitch" "hledger-web" "hockeypuck" "hologram-agent" "hologram-server" "home-assistant"
    "home-assistant-matter-hub" "homebox" "homebridge" "homed" "homepage-dashboard" "homer" "honk" "hoogle"
    "hostapd" "hound" "howdy" "hqplayerd" "htpdate" "httpd" "https-dns-proxy" "hydra" "hylafax" "hypridle"
    "hyprwhspr-rs" "i2p" "i2pd" "icecast" "icecream" "icingaweb2" "ifm" "ihaskell" "iio-niri" "illum"
    "imaginary" "immich" "immich-kiosk" "immich-public-proxy" "immichframe" "inadyn" "incron" "infinoted"
    "influxdb" "influxdb2" "infnoise" "input-remapper" "inputplumber" "inspircd" "interception-tools" "intune"
    "inventree" "invidious" "invidious-router" "invoiceplane" "iodine" "iodined" "iperf3" "ipfs"
    "ipfs-cluster" "ipp-usb" "iptsd" "ircdHybrid" "irkerd" "irqbalance" "isso" "ivpn" "jack" "jackett" "jboss"
    "jellyfin" "jellyseerr" "jenkins" "jenkinsSlave" "jibri" "jicofo" "jigasi" "jirafeau" "jitsi-meet"
    "jitsi-videobridge" "jitterentropy-rngd" "jmusicbot" "jotta-cli" "journalbeat" "journald" "journaldriver"
    "journalwatch" "joycond" "jupyter" "jupyterhub" "k3s" "kanata" "kanboard" "kanidm" "kapacitor" "karakeep"
    "karma" "kasmweb" "kavita" "kbfs" "kea" "keepalived" "kerberos_server" "keter" "keybase" "keycloak" "keyd"
    "kimai" "kismet" "kiwix-serve" "klipper" "kmonad" "kmscon" "knot" "knot-resolver" "koito" "komga"
    "komodo-periphery" "kresd" "kthxbye" "kubernetes" "kubo" "labgrid" "lact" "lambdabot" "languagetool"
    "lanraragi" "lasuite-docs" "lasuite-drive" "lasuite-meet" "lauti" "lavalink" "leaps" "legit" "lemmy"
    "libeufin" "libinput" "librechat" "libreddit" "librenms" "librespeed" "libreswan" "libretranslate"
    "libvirtd" "lidarr" "lifecycled" "lighthouse" "lighttpd" "limesurvey" "linkding" "linkwarden"
    "linux-enable-ir-emitter" "linyaps" "liquidsoap" "lirc" "listmonk" "litellm" "litestream" "livebook"
    "livekit" "lk-jwt-service" "llama-cpp" "llama-swap" "lldap" "lldpd" "local-content-share" "localtime"
    "localtimed" "locate" "logcheck" "logind" "logiops" "logkeys" "logmein-hamachi" "logrotate" "logstash"
    "loki" "lokinet" "longview" "lorri" "lubelogger" "lvm" "lxd-image-server" "mackerel-agent" "maddy"
    "magic-wormhole-mailbox-server" "magnetico" "mail" "mailcatcher" "mailhog" "mailman" "mailpit" "mainsail"
    "malcontent" "mame" "manticore" "marytts" "mastodon" "matomo" "matrix-alertmanager"
    "matrix-appservice-discord" "matrix-appservice-irc" "matrix-authentication-service" "matrix-conduit"
    "matrix-continuwuity" "matrix-hookshot" "matrix-synapse" "matrix-tuwunel" "matter-server" "matterbridge"
    "matterjs-server" "mattermost" "maubot" "mautrix-discord" "mautrix-meta" "mautrix-signal"
    "mautrix-telegram" "mautrix-whatsapp" "mbpfan" "mchprs" "mealie" "mediagoblin" "mediamtx" "mediatomb"
    "mediawiki" "meilisearch" "memcached" "meme-bingo-web" "memos" "merecat" "meshcentral" "meshtasticd"
    "metabase" "metricbeat" "microbin" "microsocks" "mighttpd2" "mihomo" "mimir" "minecraft-server"
    "minetest-server" "mingetty" "minidlna" "miniflux" "minio" "miniupnpd" "mirakurun" "miredo" "misskey"
    "mjolnir" "mjpg-streamer" "mlmmj" "mmsd" "mobilizon" "molly-brown" "mollysocket" "monado" "monero"
    "monetdb" "mongodb" "monica" "monit" "moodle" "moonraker" "moosefs" "mopidy" "mosquitto" "motioneye"
    "movim" "mozillavpn" "mpd" "mpdscribble" "mptcpd" "mqtt2influxdb" "mstpd" "mtprotoproxy" "mtr-exporter"
    "mullvad-vpn" "multipath" "munge" "munin-cron" "munin-node" "murmur" "music-assistant" "mycelium" "mympd"
    "mysql" "mysqlBackup" "n8n" "nagios" "namecoind" "nar-serve" "nats" "navidrome" "nbd" "ncdns" "ncps"
    "ndppd" "neard" "nebula" "nebula-lighthouse-service" "neo4j" "netatalk" "netbird" "netbox" "netclient"
    "netdata" "netfoil" "networkaudiod" "networkd-dispatcher" "networking" "newt" "nextcloud"
    "nextcloud-spreed-signaling" "nextcloud-whiteboard-server" "nextdns" "nextjs-ollama-llm-ui" "nexus"
    "nezha" "nezha-agent" "nfs" "nghttpx" "nginx" "ngircd" "nifi" "nipap" "nitter" "nix-serve"
    "nix-store-gcs-proxy" "nixops-dns" "nixosManual" "nixseparatedebuginfod2" "nmtrust" "nncp" "nntp-proxy"
    "node-red" "nohang" "nomad" "nominatim" "nostr-rs-relay" "novacomd" "nscd" "nsd" "ntfy-sh" "ntopng" "ntp"
    "ntpd-rs" "nullidentdmod" "nullmailer" "nvme-rs" "nylon" "nzbget" "nzbhydra2" "oauth2-proxy"
    "oauth2_proxy" "ocis" "ocserv" "ocsinventory-agent" "octoprint" "odoo" "offlineimap" "ofono" "oidentd"
    "oink" "olivetin" "ollama" "ombi" "omnom" "oncall" "onedrive" "onlyoffice" "open-web-calendar"
    "open-webui" "openafsClient" "openafsServer" "openarena" "openbao" "opencloud" "opendkim" "openiscsi"
    "openldap" "openntpd" "opensearch" "opensmtpd" "opensnitch" "opentelemetry-collector"
    "openthread-border-router" "opentracker" "opentsdb" "openvpn" "openvscode-server" "openwebrx" "opkssh"
    "orangefs" "orca" "orthanc" "osquery" "osrm" "ostinato" "outline" "overseerr" "owamp" "owncast" "oxidized"
    "pacemaker" "packagekit" "pairdrop" "paisa" "pangolin" "pantalaimon-headless" "pantheon" "paperless"
    "paperless-ng" "papra" "paretosecurity" "parsedmarc" "part-db" "passSecretService" "patroni" "pcscd"
    "pdfding" "pdns-recursor" "pdnsd" "pds" "pdudaemon" "peerflix" "peering-manager" "peertube"
    "peertube-runner" "perses" "persistent-evdev" "pfix-srsd" "pgadmin" "pgbackrest" "pgbouncer" "pghero"
    "pgmanage" "pgpkeyserver-lite" "pgscv" "photonvision" "photoprism" "photoview" "phpfpm" "phylactery"
    "physlock" "picom" "picosnitch" "pict-rs" "pid-fan-controller" "pihole-ftl" "pihole-web" "pinchflat"
    "pinnwand" "pipewire" "piwik" "pixelfed" "pixiecore" "plantuml-server" "plausible" "playerctld" "pleroma"
    "plex" "plexpy" "plikd" "pocket-id" "podgrab" "polaris" "pomerium" "porn-vault" "portunus" "porxie"
    "postfix" "postfix-tlspol" "postgres-websockets" "postgresql" "postgresqlBackup" "postgresqlWalReceiver"
    "postgrest" "postgrey" "postsrsd" "power-profiles-daemon" "powerdns" "powerdns-admin" "powerstation"
    "pppd" "pptpd" "prefect" "pretalx" "pretix" "printing" "privatebin" "privoxy" "prometheus" "prometheus2"
    "prosody" "prosody-filer" "protonmail-bridge" "prowlarr" "psd" "public-inbox" "pufferpanel" "pulseaudio"
    "pykms" "pyroscope" "qbittorrent" "qdrant" "qemuGuest" "quake3-server" "quassel" "qui" "quicktun"
    "quickwit" "r53-ddns" "rabbitmq" "radarr" "radicale" "radicle" "radvd" "ratbagd" "rathole" "rauc" "rdnssd"
    "reaction" "readarr" "readeck" "realm" "realmd" "rebuilderd" "recyclarr" "redis" "redlib" "redmine"
    "redshift" "redsocks" "reframe" "remark42" "renovate" "reposilite" "resilio" "restic" "rethinkdb"
    "riemann" "riemann-dash" "riemann-tools" "rimgo" "ringboard" "rke2" "rkvm" "rmfakecloud"
    "robustirc-bridge" "roon-bridge" "roon-server" "rosenpass" "roundcube" "routedns" "routinator" "rpcbind"
    "rqbit" "rshim" "rsnapshot" "rspamd" "rspamd-trainer" "rss-bridge" "rss2email" "rsshub" "rstudio-server"
    "rsync" "rsyncd" "rsyslogd" "rtorrent" "rumno" "rustdesk-server" "rustical" "rustus" "rutorrent" "sabnzbd"
    "safeeyes" "salt" "samba" "samba-wsdd" "saned" "sanoid" "saslauthd" "saunafs" "scanservjs" "schleuder"
    "scion" "scollector" "screego" "scrutiny" "scx" "scx-loader" "sdrplayApi" "searx" "seatd" "seerr"
    "self-deploy" "selfoss" "send" "serviio" "sftpgo" "shadowsocks" "shairport-sync" "sharkey" "shelfmark"
    "shellhub-agent" "shibboleth-sp" "shiori" "shoko" "shorewall" "shorewall6" "sickbeard" "sillytavern"
    "silverbullet" "sing-box" "sitespeed-io" "sks" "skydns" "slimserver" "slskd" "slurm" "smartd" "smartdns"
    "smokeping" "snapper" "snapraid" "snapserver" "snipe-it" "sniproxy" "snips-sh" "snmpd" "snowflake-proxy"
    "soft-serve" "softether" "sogo" "soju" "solanum" "sonarr" "sonic-server" "spacecookie" "spamassassin"
    "spark" "speechd" "speedify" "speedtest-tracker" "spice-autorandr" "spice-vdagentd" "spice-webdavd"
    "spiped" "spire" "spoolman" "spotifyd" "squeezelite" "squid" "ssh-agent-switcher" "sshguard" "sshwifty"
    "sslh" "sslmate-agent" "ssm-agent" "sssd" "stalwart" "stalwart-mail" "stargazer" "stash"
    "static-web-server" "step-ca" "stirling-pdf" "stratis" "strfry" "strichliste" "strongswan"
    "strongswan-swanctl" "stubby" "stump" "stunnel" "subsonic" "sundtek" "sunshine" "supergfxd" "supybot"
    "suricata" "surrealdb" "suwayomi-server" "svnserve" "swapspace" "switcherooControl" "sympa"
    "synapse-auto-compressor" "syncoid" "syncplay" "syncthing" "synergy" "syslog-ng" "syslogd" "sysprof"
    "sysstat" "system-config-printer" "system76-scheduler" "systembus-notify" "systemd-lock-handler"
    "szurubooru" "tabby" "tabbyapi" "tahoe" "tailscale" "tailscaleAuth" "taler" "tandoor-recipes" "tang"
    "target" "tarsnap" "taskchampion-sync-server" "taskserver" "tautulli" "tayga" "tcsd" "tdarr" "teamspeak3"
    "teamviewer" "technitium-dns-server" "tee-supplicant" "teeworlds" "telegraf" "telepathy" "teleport"
    "tempo" "temporal" "terraria" "tetrd" "tftpd" "thanos" "thelounge" "thermald" "thinkfan" "throttled"
    "tiddlywiki" "tigerbeetle" "tika" "timekpr" "timesyncd" "tinc" "tinyauth" "tinydns" "tinyproxy" "tlp"
    "tlsrpt" "tmate-ssh-server" "todesk" "tomcat" "tor" "torque" "torrentstream" "touchegg" "tox-node"
    "toxBootstrapd" "toxvpn" "tp-auto-kbbl" "traccar" "traefik" "trafficserver" "tranquil-pds" "transfer-sh"
    "transmission" "tremor-rs" "trezord" "trickster" "triggerhappy" "trilium-server" "trust-dns" "tsidp"
    "tsmBackup" "tt-rss" "tts" "ttyd" "tuliprox" "tumbler" "tuned" "tuptime" "turborepo-remote-cache"
    "turn-rs" "tusd" "twingate" "typesense" "tzupdate" "u9fs" "udev" "udisks2" "udp-over-tcp" "uhub" "ulogd"
    "umami" "umurmur" "unbound" "unclutter" "unclutter-xfixes" "undervolt" "unifi" "unifi-poller" "unit"
    "unpackerr" "unpoller" "upower" "uptermd" "uptime-kuma" "uptimed" "urserver" "urxvtd" "usbguard" "usbmuxd"
    "usbrelayd" "userborn" "userdbd" "ustreamer" "uvcvideo" "uwsgi" "v2ray" "v2raya" "v4l2-relayd" "varnish"
    "vault" "vault-agent" "vaultwarden" "vdirsyncer" "vdr" "vector" "veilid" "victorialogs" "victoriametrics"
    "victoriatraces" "vikunja" "vinyl-cache" "vlagent" "vmagent" "vmalert" "vmwareGuest" "vnstat" "vsftpd"
    "vsmartcard-vpcd" "vwifi" "waagent" "wakapi" "warpgate" "wasabibackend" "wastebin" "watchdogd"
    "wealthfolio" "webdav" "webdav-server-rs" "webhook" "weblate" "websurfx" "weechat" "wg-access-server"
    "wg-netmanager" "wgautomesh" "whisparr" "whitebophir" "whoami" "whoogle-search" "wiki-js" "windmill"
    "wivrn" "wlock" "woodpecker-agents" "woodpecker-server" "wordpress" "workout-tracker" "writefreely"
    "wstunnel" "wyoming" "x2goserver" "xandikos" "xbanish" "xe-guest-utilities" "xfs" "xinetd" "xl2tpd"
    "xmrig" "xonotic" "xray" "xrdp" "xscreensaver" "xserver" "yandex-disk" "yarr" "yggdrasil"
    "yggdrasil-jumper" "ympd" "your_spotify" "youtrack" "ytdl-sub" "yubikey-agent" "zabbixAgent" "zabbixProxy"
    "zabbixServer" "zabbixWeb" "zammad" "zapret" "zeitgeist" "zenohd" "zerobin" "zeronet" "zeronsd"
    "zerotierone" "zeyple" "zfs" "zigbee2mqtt" "zipline" "zitadel" "znapzend" "znc" "zoneminder" "zookeeper"
    "zram-generator" "zrepl" "zwave-js" "zwave-js-ui"
  ];
  "services.openssh" = [
    "allowSFTP" "authorizedKeysCommand" "authorizedKeysCommandUser" "authorizedKeysFiles"
    "authorizedKeysInHomedir" "enableRecommendedAlgorithms" "generateHostKeys" "hostKeys" "knownHosts"
    "moduliFile" "sftpFlags" "sftpServerExecutable" "startWhenNeeded"
  ];
  "services.resolved" = [
    "dnsDelegates" "dnsovertls" "dnssec" "domains" "fallbackDns" "llmnr" "settings"
  ];
  "system" = [
    "activatable" "activatableSystemBuilderCommands" "autoUpgrade" "boot" "checks" "copySystemConfiguration"
    "defaultChannel" "disableInstallerTools" "dryActivationScript" "etc" "extraSystemBuilderCmds"
    "forbiddenDependenciesRegex" "forbiddenDependenciesRegexes" "fsPackages" "image"
    "includeBuildDependencies" "modulesTree" "nixos" "nixos-generate-config" "nixos-init" "nixosLabel"
    "nixosRevision" "nixosVersion" "nixosVersionSuffix" "nssDatabases" "nssHosts" "nssModules"
    "preSwitchChecks" "preSwitchChecksScript" "replaceDependencies" "replaceRuntimeDependencies"
    "requiredKernelConfig" "services" "switch" "systemBuilderArgs" "systemBuilderCommands" "tools"
    "userActivationScripts"
  ];
  "systemd" = [
    "additionalUpstreamSystemUnits" "additionalUpstreamUserUnits" "automounts" "coredump" "ctrlAltDelUnit"
    "defaultUnit" "enableEmergencyMode" "enableStrictShellChecks" "generatorEnvironment" "generatorPath"
    "generators" "managerEnvironment" "mounts" "network" "nspawn" "oomd" "packages" "repart" "settings"
    "shutdown" "shutdownRamfs" "sleep" "suppressedSystemUnits" "sysupdate" "sysusers" "tpm2" "watchdog"
  ];
  "systemd.services.*" = [ "confinement" "jobScripts" "notSocketActivated" "runner" ];
  "systemd.tmpfiles" = [ "packages" ];
  "systemd.units.*" = [ "name" ];
  "systemd.user" = [ "generators" "settings" ];
  "systemd.user.services.*" = [ "jobScripts" "notSocketActivated" ];
  "systemd.user.tmpfiles" = [ "enable" "users" ];
  "systemd.user.units.*" = [ "name" ];
  "time" = [ "hardwareClockInLocalTime" ];
  "users" = [
    "allowNoPasswordLogin" "defaultUserHome" "enforceIdUniqueness" "extraGroups" "extraUsers" "ldap"
    "manageLingering" "motd" "motdFile" "mysql"
  ];
  "users.users.*" = [ "cryptHomeLuks" "expires" "pamMount" "passwordFile" "subGidRanges" "subUidRanges" ];
  "users.users.*.openssh" = [ "authorizedPrincipals" ];
  "virtualisation" = [
    "appvm" "containerd" "containers" "cri-o" "diskSize" "diskSizeAutoSupported" "growPartition" "hypervGuest"
    "incus" "kvmgt" "libvirtd" "lxc" "rosetta" "spiceUSBRedirection" "virtualbox" "vmVariant"
    "vmVariantWithBootLoader" "vmware" "vswitch" "waydroid" "xen"
  ];
  "virtualisation.docker" = [
    "autoPrune" "daemon" "enableNvidia" "enableOnBoot" "extraOptions" "extraPackages" "listenOptions"
    "liveRestore" "logDriver" "package" "rootless" "storageDriver"
  ];
  "virtualisation.oci-containers" = [ ];
  "virtualisation.oci-containers.containers.*" = [
    "autoRemoveOnStop" "capabilities" "imageStream" "login" "podman" "preRunExtraOptions"
  ];
  "virtualisation.podman" = [
    "autoPrune" "defaultNetwork" "dockerCompat" "dockerSocket" "enableNvidia" "extraPackages" "extraRuntimes"
    "networkSocket" "package"
  ];
}
