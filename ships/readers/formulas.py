"""Figures that Foundry lets people write as arithmetic, such as a speed of "3 + 2"."""

import ast
import operator
import re
from collections.abc import Callable

from ships.readers.reading import BadFile
from ships.readers.values import prose, quoted

FORMULA_LENGTH = 100
# A slash alone does not count, because "1 1/2" and "8 km/h" are plain figures.
FORMULA = re.compile(r"^\(|[\d)] ?[-+*] ?[\d(@.]|[\d)] / ")
OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def evaluated(value: object, what: str) -> object:
    """The result of a formula. Any other value is returned as it is."""
    text = prose(value)
    if not FORMULA.search(text):
        return value
    try:
        if len(text) > FORMULA_LENGTH:
            raise ValueError(text)
        return _result(ast.parse(text, mode="eval").body)
    except (SyntaxError, ValueError, ZeroDivisionError):
        raise BadFile(
            f"{what} is the formula {quoted(text)}. Only numbers, brackets and + - * / can be read."
        ) from None


def _result(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return number
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_result(operand)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in OPERATORS:
            return OPERATORS[type(op)](_result(left), _result(right))
    raise ValueError(node)
