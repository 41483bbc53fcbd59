"""One still picture in, a reading out: where the pigs are, their poses and their contact."""
