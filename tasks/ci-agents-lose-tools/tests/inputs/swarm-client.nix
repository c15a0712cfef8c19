# In place of the vendor's download, which the recorded Java never opens.
{ writeText }: writeText "swarm-client-3.51.jar" ""
