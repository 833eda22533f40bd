"""Vector operations on the accumulator: the sum of the features' rows, which is the hidden layer before
activation.

It is a single value, which the compiler keeps in vector registers. Sums are taken in a fixed order, so that
every processor gets the same result.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, models, register_model

from hatred_nb.fast.layout import NEURONS

_VECTOR = ir.VectorType(ir.FloatType(), NEURONS)
_ZEROS = ir.Constant(_VECTOR, None)


class _LayerType(types.Type):
    def __init__(self) -> None:
        super().__init__(f"Layer{NEURONS}")


@register_model(_LayerType)
class _LayerModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_LAYER = _LayerType()


def _row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """Returns a row's address. The last two arguments are a contiguous float32 array of NEURONS columns, and an index."""
    data = context.make_array(signature.args[-2])(context, builder, arguments[-2]).data
    first = builder.gep(data, [builder.mul(arguments[-1], ir.Constant(ir.IntType(64), NEURONS))])
    return builder.bitcast(first, _VECTOR.as_pointer())


def _zeros(_context: Any) -> Any:
    return _LAYER(), lambda *_: _ZEROS


def _plus_row(_context: Any, layer: Any, rows: Any, _index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.fadd(arguments[0], builder.load(_row(context, builder, signature, arguments), align=4))

    return _LAYER(layer, rows, types.int64), emit


def times_row(builder: Any, number: Any, row: Any) -> Any:
    lane = ir.IntType(32)
    numbers = builder.insert_element(_ZEROS, number, lane(0))
    everywhere = builder.shuffle_vector(numbers, numbers, ir.VectorType(lane, NEURONS)(None))
    return builder.fmul(everywhere, builder.load(row, align=4))


def partial_sums(builder: Any, numbers: list[Any], first: Any, parts: int) -> list[Any]:
    """Multiplies each row by its number, and adds it to the sums in rotation. The WebAssembly build replaces this."""
    sums = [_ZEROS] * parts
    for index, number in enumerate(numbers):
        term = times_row(builder, number, builder.gep(first, [ir.IntType(64)(index)]))
        sums[index % parts] = builder.fadd(sums[index % parts], term)
    return sums


def _weighted_sum(_context: Any, numbers: Any, rows: Any, _index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        first = _row(context, builder, signature, arguments)
        values = [builder.extract_value(arguments[0], index) for index in range(len(numbers))]
        sums = partial_sums(builder, values, first, 4)  # four independent sums are faster than one
        return builder.fadd(builder.fadd(*sums[:2]), builder.fadd(*sums[2:]))

    return _LAYER(numbers, rows, types.int64), emit


def _store_row(_context: Any, layer: Any, rows: Any, _index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.store(arguments[0], _row(context, builder, signature, arguments), align=4)
        return context.get_dummy_value()

    return types.none(layer, rows, types.int64), emit


def _output(_context: Any, layer: Any, rows: Any, _index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        active = builder.select(builder.fcmp_ordered(">", arguments[0], _ZEROS), arguments[0], _ZEROS)
        terms = builder.fmul(active, builder.load(_row(context, builder, signature, arguments), align=4))
        while half := terms.type.count // 2:
            lanes = ir.VectorType(ir.IntType(32), half)
            halves = [ir.Constant(lanes, list(range(first, first + half))) for first in (0, half)]
            terms = builder.fadd(*(builder.shuffle_vector(terms, terms, each) for each in halves))
        return builder.extract_element(terms, ir.Constant(ir.IntType(32), 0))

    return types.float32(layer, rows, types.int64), emit


zeros: Any = intrinsic(_zeros)
plus_row: Any = intrinsic(_plus_row)  # plus_row(layer, rows, index) returns the layer with that row added
# weighted_sum(numbers, rows, index) returns the sum of the rows from ``index`` on, each multiplied by its number.
# ``numbers`` is a tuple of float32.
weighted_sum: Any = intrinsic(_weighted_sum)
store_row: Any = intrinsic(_store_row)  # store_row(layer, rows, index) writes the layer into that row
output: Any = intrinsic(
    _output
)  # output(layer, rows, index) returns the sum of the neurons above zero, weighted by that row
