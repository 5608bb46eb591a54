openapi: 3.1.0
info: {title: Lab, version: "1"}
paths:
  /passes:
    post:
      responses: {"200": {description: ok, content: {application/xml: {schema: &pass {required: [code], properties: {code: {type: string}}}}}}}
  /revoke:
    post:
      requestBody: {content: {multipart/form-data: {schema: *pass}}}
      responses: {"204": {description: ok}}
