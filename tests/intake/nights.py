"""Rows that the tests of sources share."""

WEEKS = [
    "2025-01-05,Ada,Ben,1-0",
    "2025-01-05,Cy,Dee,0-1",
    "2025-01-12,Ben,Cy,1/2-1/2",
    "2025-01-12,Dee,Ada,1-0",
    "2025-01-19,Ada,Cy,0-1",
]
LATER = ["2025-02-02,Ben,Dee,1-0", "2025-02-02,Cy,Ada,1-0", "2025-02-09,Ada,Ben,0-1"]
NIGHT = ["2025-03-02,Ada,Ben,1-0", "2025-03-02,Cy,Dee,0-1", "2025-03-02,Eli,Fay,1/2-1/2"]
NEXT_NIGHT = ["2025-03-09,Ben,Cy,1-0", "2025-03-09,Dee,Eli,1-0", "2025-03-09,Fay,Ada,0-1"]
ROUNDS = "date,white,black,result,event,round"
RATINGS = "date,white,black,result,WhiteElo,BlackElo"
UNDATED = "white,black,result"


def edited(at, row):
    return [*WEEKS[:at], row, *WEEKS[at + 1 :]]
