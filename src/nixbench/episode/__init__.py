"""A task that a policy works on command by command, in the agent's sandbox."""
