openapi: 3.0.3
info: {title: depot/v1/depot.proto, version: "1"}
x-id: &id [{name: id, in: path, required: true, schema: {type: string}}]
x-rule: &rule {description: ok, content: {application/json: {schema: {properties: {rule: {$ref: "#/components/schemas/Rule", description: rule is the rule that is meant.}}}}}}
x-item: &item {description: ok, content: {application/json: {schema: {properties: {item: {$ref: "#/components/schemas/Item", description: item is the item that is meant.}}}}}}
x-items: &items {description: ok, content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Item"}}}}}
paths:
  /rules: {post: {requestBody: *rule, responses: {"200": *rule}}}
  /rules/{id}: {get: {operationId: RuleService_GetRuleTypeById2, parameters: *id, responses: {"200": *rule}}}
  /items:
    get: {operationId: get_v1_items, responses: {"200": *items}}
    post: {requestBody: *item, responses: {"200": *item}}
  /items/{id}: {get: {operationId: getItemsId, parameters: *id, responses: {"200": *item}}}
  /items/{id}/parts: {get: {operationId: listSpareParts, parameters: *id, responses: {"200": *items}}}
  /items/{id}/rotate: {post: {operationId: ItemService_RotateAPIKey, parameters: *id, responses: {"200": *item}}}
  /version: {get: {responses: {"200": *item}}}
  /ring: {post: {operationId: post_ring, responses: {"200": *item}}}
components:
  schemas:
    Rule: {description: A rule says which items may ship., properties: {id: {type: string, readOnly: true}, name: {type: string}}}
    Item: {properties: {id: {type: string, readOnly: true}, name: {type: string}}}
