# What Memos 0.30 has that the 0.31 spec lacks. It is merged into that spec, for the tests only.
paths:
  /api/v1/users/{user}/shortcuts:
    get:
      parameters: [&user {name: user, in: path, required: true, schema: {type: string}}]
      responses:
        "200":
          description: Saved filters, which 0.31 calls views.
          content:
            application/json:
              schema:
                type: object
                properties:
                  shortcuts: {type: array, items: &view {$ref: "#/components/schemas/MemoView"}}
        default: &error
          description: An error.
          content: {application/json: {schema: {$ref: "#/components/schemas/Status"}}}
    post:
      parameters: [*user]
      requestBody: {content: {application/json: {schema: *view}}}
      responses:
        "200": {description: The saved filter., content: {application/json: {schema: *view}}}
        default: *error
components:
  schemas:
    Reaction:
      properties:
        contentId: {type: string}
    Attachment:
      properties:
        motionMedia: &unset {nullable: true}
    InstanceProfile:
      properties:
        admin: *unset
    InstanceSetting_GeneralSetting:
      properties:
        customProfile: *unset
    InstanceSetting_StorageSetting:
      properties:
        s3Config: *unset
    PersonalAccessToken:
      properties:
        expiresAt: *unset
        lastUsedAt: *unset
