from memcheckup.cli import main

main()
