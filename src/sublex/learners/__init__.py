"""The sublexical and the indexed learner, their models, and their evaluation."""
