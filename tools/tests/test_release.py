"""Which tags release what."""

import sys

import pytest

from tools.members import ROOT, find_members
from tools.release import main, member_for


@pytest.fixture
def add(tmp_path, monkeypatch):
    """Add a member to a workspace in `tmp_path`, with a generator for each version in `declared`."""
    (tmp_path / "pyproject.toml").write_text('[tool.uv.workspace]\nmembers = ["packages/*", "generators/*"]')

    def add_member(folder, name, version, declared=()):
        (tmp_path / folder).mkdir(parents=True)
        entries = [f'g{number} = "declared_for_release:G{number}"' for number in range(len(declared))]
        lines = ["[project]", f'name = "{name}"', f'version = "{version}"']
        lines += ['[project.entry-points."voxolith.generators"]', *entries]
        (tmp_path / folder / "pyproject.toml").write_text("\n".join(lines))
        module = type(sys)("declared_for_release")
        for number, its_version in enumerate(declared):
            setattr(module, f"G{number}", type("Declared", (), {"id": f"acme/g{number}", "version": its_version}))
        if declared:
            monkeypatch.setitem(sys.modules, module.__name__, module)

    return add_member


@pytest.fixture
def release(tmp_path, capsys):
    return lambda tag: (main([tag], tmp_path), *capsys.readouterr())


@pytest.fixture
def refusal(release):
    def reason(tag):
        status, out, err = release(tag)
        assert (status, out) == (1, "")
        return err

    return reason


@pytest.mark.parametrize("member", find_members(ROOT), ids=lambda member: member.name)
def test_each_of_our_members_can_be_released_as_it_stands(member):
    assert member_for(f"{member.folder.name}-v{member.version}", ROOT) == member


def test_a_tag_becomes_a_workflows_outputs(add, release):
    add("packages/kit", "acme-kit", "1.0.0rc1")
    add("generators/grape", "acme-gen-grape", "0.1.0")
    add("generators/grape-vine", "acme-gen-grape-vine", "0.2.1", ["0.2.1", "0.2.1"])
    assert release("grape-vine-v0.2.1") == (0, "name=acme-gen-grape-vine\nversion=0.2.1\n", "")
    assert release("kit-v1.0.0rc1") == (0, "name=acme-kit\nversion=1.0.0rc1\n", "")


@pytest.mark.parametrize("tag", ["kit-v0.1.1", "kit-v0.1", "kit-v", "kit-v0.1.0\nname=other"])
def test_another_version_than_the_packages(add, refusal, tag):
    add("packages/kit", "acme-kit", "0.1.0")
    assert "acme-kit has the version 0.1.0, so its tag is kit-v0.1.0." in refusal(tag)


@pytest.mark.parametrize(
    "tag", ["", "v0.1.0", "kit", "kit-0.1.0", "Kit-v0.1.0", "acme-kit-v0.1.0", "packages/kit-v0.1.0"]
)
def test_a_tag_that_names_no_member(add, refusal, tag):
    add("packages/kit", "acme-kit", "0.1.0")
    assert "The tags now possible are kit-v0.1.0." in refusal(tag)


def test_any_generator_with_another_version_than_its_package(add, refusal):
    add("generators/reef", "acme-gen-reef", "0.2.0", ["0.2.0", "0.1.0"])
    assert "its generator acme/g1 declares 0.1.0" in refusal("reef-v0.2.0")


def test_a_generator_that_is_not_there(add, refusal):
    add("generators/reef", "acme-gen-reef", "0.2.0", ["0.2.0"])
    del sys.modules["declared_for_release"].G0
    assert "declared_for_release:G0 cannot be loaded" in refusal("reef-v0.2.0")


def test_two_folders_of_one_name(add, refusal):
    add("packages/kit", "acme-kit", "0.1.0")
    add("generators/kit", "acme-gen-kit", "0.1.0")
    assert "acme-kit and acme-gen-kit are both in folders named kit" in refusal("kit-v0.1.0")
