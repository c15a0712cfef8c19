{ number = 6; status = "left"; plan = "abolished"; }
