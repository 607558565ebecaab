"""The API's OpenAPI description, and a page made from it that needs no internet."""

import json
from functools import cache
from importlib.metadata import version
from typing import Any, NamedTuple

from fastapi import APIRouter
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from starlette.responses import JSONResponse, Response

from bunco.game.format.commands import Command
from bunco.game.format.reading import COMMANDS, Header
from bunco.web.api import examples, routes
from bunco.web.http.errors import STATUS
from bunco.web.http.render import page

router = APIRouter()

Schema = dict[str, Any]


def _request_bodies() -> Schema:
    schemas: Schema = {}
    kinds: dict[str, TypeAdapter[Any]] = {"Command": COMMANDS, "Header": TypeAdapter(Header)}
    for name, kind in kinds.items():
        schemas[name] = kind.json_schema(ref_template="#/components/schemas/{model}")
        schemas |= schemas[name].pop("$defs")
    for schema in schemas.values():
        for field in schema.get("properties", {}).values():
            if field.get("default", "") is None:
                del field["default"]
    return schemas


@cache
def description() -> Schema:
    document = get_openapi(
        title="Bunco", version=version("bunco"), routes=routes.router.routes, separate_input_output_schemas=False
    )
    schemas = document["components"]["schemas"] | _request_bodies()
    for name, example in examples.answers().items():
        schemas[name]["examples"] = [example]
    for example in reversed(examples.COMMANDS):
        schemas[_named(schemas["Command"]["discriminator"]["mapping"][example["do"]])]["examples"] = [example]
    document["components"] = {"schemas": schemas, "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}}}
    for path, methods in document["paths"].items():
        (operation,) = methods.values()
        if "{code}" in path:
            operation["parameters"] = [{"name": "code", "in": "path", "required": True, "schema": {"type": "string"}}]
        if path.startswith("/api/"):
            operation["security"] = [{"key": []}]
    return document


def _named(reference: str) -> str:
    return reference.rsplit("/")[-1]


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        return _named(schema["$ref"])
    if "discriminator" in schema:
        return "Command"
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return " | ".join(map(_type, choices))
    if "enum" in schema or "const" in schema:
        return " | ".join(map(json.dumps, schema.get("enum") or [schema["const"]]))
    if schema["type"] == "array":
        return f"list of ({item})" if "|" in (item := _type(schema["items"])) else f"list of {item}"
    if schema["type"] == "object":
        return f"map to {_type(schema['additionalProperties'])}"
    return f"{schema['type']}, {schema['minimum']} to {schema['maximum']}" if "maximum" in schema else schema["type"]


class FieldDoc(NamedTuple):
    name: str
    type: str
    required: bool
    description: str


class TypeDoc(NamedTuple):
    name: str
    description: str
    fields: list[FieldDoc]
    example: str | None


def _documented(name: str, schema: Schema, obvious: set[str]) -> TypeDoc:
    required = schema.get("required", ())
    fields = [
        FieldDoc(field, type=_type(about), required=field in required, description=about.get("description", ""))
        for field, about in schema["properties"].items()
        if field not in obvious or (field in required and field != "do")
    ]
    example = schema.get("examples", [None])[0]
    text = example and json.dumps(example, ensure_ascii=False, indent=1 if len(str(example)) > 200 else None)
    return TypeDoc(name, description=schema.get("description", ""), fields=fields, example=text)


def _bodies(part: Schema) -> list[str]:
    return [
        _type(body["schema"]) if kind == "application/json" else "a night file"
        for kind, body in part.get("content", {}).items()
    ]


@router.get("/openapi.json")
async def openapi() -> Response:
    return JSONResponse(description())


@router.get("/docs")
async def docs() -> Response:
    schemas = dict(description()["components"]["schemas"])
    commands = [schemas.pop(_named(choice["$ref"])) for choice in schemas.pop("Command")["oneOf"]]
    return page(
        "api.html",
        routes=[
            {
                "route": f"{method.upper()} {path}",
                "does": operation["description"],
                "takes": _bodies(operation.get("requestBody", {})),
                "gives": _bodies(next(iter(operation["responses"].values()))),
            }
            for path, methods in description()["paths"].items()
            for method, operation in methods.items()
        ],
        commands=[_documented(c["properties"]["do"]["const"], c, set(Command.model_fields)) for c in commands],
        types=[_documented(name, schema, set()) for name, schema in sorted(schemas.items())],
        errors=STATUS,
    )
