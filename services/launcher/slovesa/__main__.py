from slovesa.cli import main

main(prog_name="slovesa")
