"""Word pairs, and the files that go with them: wugs, features, constraints."""
