"""From a kernel's numba source to a WebAssembly library that Pyodide can load. docs/webassembly.md has the steps."""

import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numba.np.arrayobj import populate_array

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
  %status = call i32 @door(ptr %result, ptr %exception, ptr %words) alwaysinline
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
    module = _for_webassembly(_door_to(kernel), machine)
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


def _door_to(kernel: EntryPoint) -> Any:
    """A function that calls the kernel with the list of words that ``export/kernels.py`` makes."""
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
    def door(words: Any) -> None:
        function(*arguments_in(words))

    return door


def _for_webassembly(door: Any, machine: Any) -> Any:
    """The door's LLVM code, with all that it calls, and with nothing that belongs to this computer."""
    code = door.inspect_llvm().replace(door.native_name.removeprefix("cfunc."), "door") + _RUN
    code = code.replace("@sqrt(", "@llvm.sqrt.f64(")  # which is one instruction
    # No array here has an owner, so there are no references to count.
    code = re.sub(
        r"^define [^\n]*@(NRT_(?:in|de)cref)\(.*?^}",
        r"define void @\1(ptr %0) { ret void }",
        code,
        flags=re.M | re.S,
    )
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = _TRIPLE, str(machine.target_data)
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != "run":
            value.linkage = "internal"
    module.verify()
    return module
