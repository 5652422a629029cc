"""Reading and writing files. Nothing here calls a learner."""
