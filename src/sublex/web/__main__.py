"""How the server starts the process of a run."""

from importlib import import_module

from sublex.tuning import tune_process

tune_process()
import_module("sublex.web.worker").main()
