from mototeach.cli import main

main(prog_name="mototeach")
