from bjbox.cli import main

main()
