"""Results for people to read: tables, HTML, figures and LaTeX."""
