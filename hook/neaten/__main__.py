from neaten.cli import run

run()
