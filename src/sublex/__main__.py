from sublex.cli import main

main()
