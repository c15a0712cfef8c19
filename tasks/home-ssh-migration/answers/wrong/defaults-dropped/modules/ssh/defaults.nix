{ programs.ssh.enableDefaultConfig = false; }
