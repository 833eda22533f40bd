"""Compiles a numba kernel to a WebAssembly library that Pyodide can load. docs/architecture.md has the steps."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

from hatred_nb.fast.kernels import accumulator
from hatred_nb.fast.kernels.compiling import EntryPoint, compiled

_TRIPLE = "wasm32-unknown-emscripten"
_FEATURES = "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext,+mutable-globals"
_FROM_PYODIDE = {"exp", "log"}  # the only functions that a module may call and not hold
_WORD = ir.IntType(64)
# numba's own wrapper reports an exception to CPython. This one only says that there was one.
_RUN = """
define i32 @run(ptr %words) {
  %result = alloca ptr
  %exception = alloca ptr
  %status = call i32 @wrapper(ptr %result, ptr %exception, ptr %words) alwaysinline
  %raised = icmp sgt i32 %status, 0
  %answer = zext i1 %raised to i32
  ret i32 %answer
}
"""


def module_of(kernel: EntryPoint, linker: str) -> bytes:
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    target = llvm.Target.from_triple(_TRIPLE)
    machine = target.create_target_machine(
        cpu="mvp", features=_FEATURES, opt=3, reloc="pic", codemodel="default"
    )
    with patch.object(accumulator, "partial_sums", _partial_sums):
        module = _for_webassembly(_wrapper_for(kernel), machine)
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(module, passes)
    needed = {
        each.name for each in module.functions if each.is_declaration and not each.name.startswith("llvm.")
    }
    if foreign := sorted(needed - _FROM_PYODIDE):
        raise ValueError(f"{kernel.function.__name__} may not allocate, but it calls {foreign}.")
    with TemporaryDirectory() as folder:
        Path(folder, "kernel.o").write_bytes(machine.emit_object(module))
        options = ["--shared", "--experimental-pic", "--allow-undefined", "--export=run", "--strip-all"]
        subprocess.run([linker, *options, "kernel.o", "-o", "kernel.wasm"], cwd=folder, check=True)
        return Path(folder, "kernel.wasm").read_bytes()


def _partial_sums(builder: Any, numbers: list[Any], first: Any, parts: int) -> list[Any]:
    """Emits the partial sums as loops. WebAssembly's vectors are short, and unrolled sums make a search over
    twice as slow.
    """
    return [
        _sum_of_rows(builder, numbers[part::parts], builder.gep(first, [_WORD(part)]), parts)
        for part in range(parts)
    ]


def _sum_of_rows(builder: Any, numbers: list[Any], first: Any, step: int) -> Any:
    """Emits a loop that sums the rows of up to 64 numbers, skipping the numbers that are zero."""
    kept = cgutils.alloca_once(builder, ir.FloatType(), len(numbers))
    mask = _WORD(0)
    for index, number in enumerate(numbers):
        builder.store(number, builder.gep(kept, [_WORD(index)], inbounds=True))
        counts = builder.zext(builder.fcmp_unordered("!=", number, number.type(0)), _WORD)
        mask = builder.or_(mask, builder.shl(counts, _WORD(index)))
    left = cgutils.alloca_once_value(builder, mask)
    total = cgutils.alloca_once_value(builder, first.type.pointee(None))
    test, body, done = (builder.append_basic_block() for _ in range(3))
    builder.branch(test)
    builder.position_at_end(test)
    mask = builder.load(left)
    builder.cbranch(cgutils.is_not_null(builder, mask), body, done)
    builder.position_at_end(body)
    index = builder.cttz(mask, cgutils.true_bit)
    number = builder.load(builder.gep(kept, [index], inbounds=True))
    row = builder.gep(first, [builder.mul(index, _WORD(step))], inbounds=True)
    builder.store(builder.fadd(builder.load(total), accumulator.times_row(builder, number, row)), total)
    builder.store(builder.and_(mask, builder.sub(mask, _WORD(1))), left)
    builder.branch(test)
    builder.position_at_end(done)
    return builder.load(total)


def _wrapper_for(kernel: EntryPoint) -> Any:
    """Returns a function that calls the kernel with the list of words that ``static/wasm_kernels.py`` makes."""
    function, kinds = compiled(kernel.function), types.Tuple(kernel.argument_types)

    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        words = (builder.load(builder.gep(arguments[0], [_WORD(index)])) for index in range(1000))
        values = []
        for kind in kinds:
            value = next(words)
            if isinstance(kind, types.Array):
                array = context.make_array(kind)(context, builder)
                shape = [next(words) for _ in range(kind.ndim)]
                strides = [_WORD(context.get_abi_sizeof(context.get_data_type(kind.dtype)))]
                for length in shape[:0:-1]:
                    strides.insert(0, builder.mul(strides[0], length))
                data = builder.inttoptr(value, array.data.type)
                value = populate_array(array, data, shape, strides, strides[-1], None)._getvalue()
            values.append(value)
        return context.make_tuple(builder, kinds, values)

    arguments_in = intrinsic(lambda _context, words: (kinds(words), emit))

    @numba.cfunc(types.void(types.CPointer(types.int64)), error_model="numpy")
    def wrapper(words: Any) -> None:
        function(*arguments_in(words))

    return wrapper


def _for_webassembly(wrapper: Any, machine: Any) -> Any:
    """Returns the LLVM module of the wrapper and all that it calls, with nothing specific to this computer."""
    code = wrapper.inspect_llvm().replace(wrapper.native_name.removeprefix("cfunc."), "wrapper") + _RUN
    code = code.replace("@sqrt(", "@llvm.sqrt.f64(")  # which is one instruction
    # No array here has an owner, so there are no references to count.
    code = re.sub(
        r"^define [^\n]*@(NRT_(?:in|de)cref)\(.*?^}",
        r"define void @\1(ptr %0) { ret void }",
        code,
        flags=re.M | re.S,
    )
    # With "inbounds", LLVM can fold a field's offset into its load.
    code = re.sub(r"= getelementptr (?!inbounds)", "= getelementptr inbounds ", code)
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != "run":
            value.linkage = "internal"
    module.verify()
    return module
