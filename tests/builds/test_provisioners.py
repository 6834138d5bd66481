"""Both provisioners keep jupyter_client's contract."""

import asyncio
import os
import signal

import pytest
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager

from glossary_demos._execution.launch.supply import KERNEL_NAME, Kernels


@pytest.fixture(params=["1", "0"], ids=["forked", "launched"])
def with_kernel(request, monkeypatch, tmp_path):
    monkeypatch.setenv("GLOSSARY_FORK", request.param)
    kernels = Kernels(1)
    request.addfinalizer(kernels.close)

    async def run(test):
        specs = KernelSpecManager(kernel_dirs=[str(kernels.scratch / "kernels")])
        manager = AsyncKernelManager(kernel_name=KERNEL_NAME, kernel_spec_manager=specs)
        await manager.start_kernel(cwd=str(tmp_path))
        client = manager.client()
        client.start_channels()
        try:
            await client.wait_for_ready(120)
            await asyncio.wait_for(test(manager, client), 60)
        finally:
            client.stop_channels()
            await manager.shutdown_kernel(now=True)

    return lambda test: asyncio.run(run(test))


def test_wait_does_not_kill_and_a_crash_has_its_status(with_kernel):
    async def test(manager, client):
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(manager.provisioner.wait(), 0.3)
        assert await manager.provisioner.poll() is None
        client.execute("import os; os._exit(3)")
        while await manager.is_alive():
            await asyncio.sleep(0.01)
        assert await manager.provisioner.wait() == 3

    with_kernel(test)


def test_an_interrupt_arrives_and_a_silent_kernel_times_out(with_kernel):
    async def test(manager, client):
        client.execute("print('go', flush=True)\nwhile True: pass")
        while (await client.get_iopub_msg())["msg_type"] != "stream":
            pass
        await manager.interrupt_kernel()
        assert (await client.get_shell_msg())["content"]["ename"] == "KeyboardInterrupt"

        os.kill(manager.provisioner.pid, signal.SIGSTOP)
        late = manager.client()
        late.start_channels()
        with pytest.raises(RuntimeError, match="did not answer"):
            await late.wait_for_ready(0.2)
        late.stop_channels()
        await manager.provisioner.kill()
        assert await manager.provisioner.wait() == -signal.SIGKILL

    with_kernel(test)
