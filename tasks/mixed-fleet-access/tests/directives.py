"""The names that OpenSSH 10.6's `sshd -G` takes, without Debian's own."""

ANYWHERE = """
    acceptenv agentsocketpath allowagentforwarding allowgroups allowstreamlocalforwarding
    allowtcpforwarding allowusers authenticationmethods authorizedkeyscommand authorizedkeyscommanduser
    authorizedkeysfile authorizedkeysfile2 authorizedprincipalscommand authorizedprincipalscommanduser
    authorizedprincipalsfile banner casignaturealgorithms challengeresponseauthentication channeltimeout
    chrootdirectory clientalivecountmax clientaliveinterval denygroups denyusers disableforwarding
    exposeauthinfo forcecommand gatewayports gssapiauthentication hostbasedacceptedalgorithms
    hostbasedacceptedkeytypes hostbasedauthentication hostbasedusesnamefrompacketonly ignorerhosts include
    ipqos kbdinteractiveauthentication kerberosauthentication loglevel logverbose match maxauthtries
    maxsessions pamservicename passwordauthentication permitemptypasswords permitlisten permitopen
    permitrootlogin permittty permittunnel permituserrc pubkeyacceptedalgorithms pubkeyacceptedkeytypes
    pubkeyauthentication pubkeyauthoptions rdomain refuseconnection rekeylimit requiredrsasize revokedkeys
    rhostsrsaauthentication rsaauthentication setenv skeyauthentication streamlocalbindmask
    streamlocalbindunlink subsystem trustedusercakeys unusedconnectiontimeout x11displayoffset
    x11forwarding x11uselocalhost
"""
# Of all Match blocks, only `Match All` may hold these.
UNCONDITIONAL = """
    addressfamily afstokenpassing checkmail ciphers compression dsaauthentication fingerprinthash
    gssapicleanupcredentials gssapidelegatecredentials gssapistrictacceptorcheck hostcertificate
    hostdsakey hostkey hostkeyagent hostkeyalgorithms ignoreuserknownhosts keepalive kerberosgetafstoken
    kerberosorlocalpasswd kerberostgtpassing kerberosticketcleanup kexalgorithms keyregenerationinterval
    listenaddress logingracetime macs maxstartups modulifile permituserenvironment persourcemaxstartups
    persourcenetblocksize persourcepenalties persourcepenaltyexemptlist pidfile port printlastlog
    printmotd protocol reversemappingcheck rhostsauthentication securitykeyprovider serverkeybits
    sshdauthpath sshdsessionpath strictmodes syslogfacility tcpkeepalive usedns uselogin usepam
    useprivilegeseparation verifyreversemapping versionaddendum warnweakcrypto xauthlocation
"""
NOT_IN_MATCH = frozenset(UNCONDITIONAL.split())
DIRECTIVES = NOT_IN_MATCH | frozenset(ANYWHERE.split())
