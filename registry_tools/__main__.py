from registry_tools.cli import main

main()
