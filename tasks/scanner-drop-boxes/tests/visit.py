"""Runs on a machine. Makes the FTP visits that standard input lists, and prints each request with its reply."""

import ftplib
import json
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor

CONTEXT = ssl._create_unverified_context()


def send(ftp, command):
    if not command.startswith(("STOR", "APPE", "RETR")):
        return ftp.sendcmd(command)
    # ftplib doesn't resume the control connection's TLS session, which vsftpd demands.
    data = ftplib.FTP.ntransfercmd(ftp, command)[0]
    with CONTEXT.wrap_socket(data, session=ftp.sock.session) if ftp._prot_p else data as data:
        if command.startswith("RETR"):
            return f"150 it sends {data.recv(100)}"
        data.sendall(ssl.RAND_bytes(16))
        if ftp._prot_p:
            data.unwrap()
    return ftp.voidresp()


def attempt(action):
    try:
        return action()
    except ftplib.all_errors as error:
        return f"refused: {error}"


def visit(user, address, server=None, password=None, commands=(), tls="always"):
    """An account's password is its name. `tls` may also be "login" or "never"."""
    ftp = ftplib.FTP_TLS(context=CONTEXT, source_address=(address, 0))
    server = server or ("fd64::1" if ":" in address else "100.64.0.1")
    login = attempt(lambda: ftp.connect(server) and ftp.login(user, password or user, secure=tls != "never"))
    if not commands:
        return [(f"{user}'s login from {address} (password: {password or 'right'}, TLS: {tls})", login)]
    if not login.startswith("230"):
        sys.exit(f"{user}'s login from {address} is {login}")
    if tls == "always":
        attempt(ftp.prot_p)
    return [(f"`{it}` by {user} (TLS: {tls})", attempt(lambda it=it: send(ftp, it))) for it in commands]


with ThreadPoolExecutor(int(sys.argv[1])) as pool:
    visits = pool.map(lambda each: visit(**each), json.load(sys.stdin))
    json.dump([pair for replies in visits for pair in replies], sys.stdout)
