"""MaxEnt fitting, constraint ranking and cloning: arrays in, arrays out."""
