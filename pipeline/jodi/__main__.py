from jodi.cli import main

main()
