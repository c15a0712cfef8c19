"""Runs on a machine. Makes the FTP visits that standard input lists, and prints the replies to each."""

import ftplib
import json
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor

CONTEXT = ssl._create_unverified_context()


def send(ftp, command, private):
    if not command.startswith(("STOR", "APPE", "RETR")):
        return ftp.sendcmd(command)
    # ftplib doesn't resume the control connection's TLS session, which vsftpd demands.
    data = ftplib.FTP.ntransfercmd(ftp, command)[0]
    if private:
        data = CONTEXT.wrap_socket(data, session=ftp.sock.session)
    with data:
        if command.startswith("RETR"):
            return "226 it sends " + data.recv(100).decode()
        data.sendall(command.encode() + ssl.RAND_bytes(8).hex().encode())
        if private:
            data.unwrap()
    return ftp.voidresp()


def attempt(action, *arguments):
    try:
        return action(*arguments)
    except ftplib.all_errors as error:
        return f"refused: {error}"


def visit(server, user, password, address, commands=(), tls="always"):
    """`tls` may also be "login" or "never"."""
    ftp = ftplib.FTP_TLS(context=CONTEXT, source_address=(address, 0))

    def log_in():
        ftp.connect(server)
        return ftp.login(user, password, secure=tls != "never")

    replies = [attempt(log_in)]
    if commands and replies[0].startswith("230"):
        if tls == "always":
            attempt(ftp.prot_p)
        replies += [attempt(send, ftp, command, tls == "always") for command in commands]
    ftp.close()
    return replies


# A refusal takes seconds, so logins go side by side. Visits that change something take turns.
visits = json.load(sys.stdin)
with ThreadPoolExecutor(1 if any("commands" in each for each in visits) else 45) as pool:
    json.dump(list(pool.map(lambda each: visit(**each), visits)), sys.stdout)
