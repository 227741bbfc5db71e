"""What shows of discs that hide only one another, without polygon overlay.

Overlay costs about a tenth of a millisecond for each pair, and pairs grow with the square of a
crowd. A disc is a regular polygon, so trigonometry finds the edges on which two of them cross, and
the arcs between crossings give the same areas and bounds as overlay does.
"""
