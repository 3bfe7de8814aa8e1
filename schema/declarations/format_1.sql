-- name: migrate_format_1
-- Fills the tables of a new index from one of format 1, which is attached as `old`.

INSERT INTO module (id, python_version, name, path, is_stub, symbol_count, cross_ref_count)
SELECT id, python_version, name, path, is_stub, symbol_count, cross_ref_count FROM old.module;

INSERT INTO term (id, text)
SELECT id, text FROM old.term;

INSERT INTO binding (id, module_id, kind, flags, declaration_id, target_id, receiver_id,
    qualname_at, name_at, fullname)
SELECT id, module_id, kind, flags, declaration_id, target_id, receiver_id, qualname_at, name_at,
    fullname FROM old.binding;

INSERT INTO ancestor (binding_id, position, target_id)
SELECT binding_id, position, target_id FROM old.ancestor;

INSERT INTO declaration (id, digest, any_causes, type_parameters, value, deprecation, type)
SELECT id, digest, any_causes, type_parameters, value, deprecation, type FROM old.declaration;

INSERT INTO signature (declaration_id, overload, type_id, any_causes, type_parameters, deprecation)
SELECT declaration_id, overload, type_id, any_causes, type_parameters, deprecation FROM
    old.signature;

INSERT INTO parameter (declaration_id, overload, position, name_id, kind, flags, type_id,
    any_causes)
SELECT declaration_id, overload, position, name_id, kind, flags, type_id, any_causes FROM
    old.parameter;

INSERT INTO base (declaration_id, position, target_id, type_id, any_causes)
SELECT declaration_id, position, target_id, type_id, any_causes FROM old.base;

INSERT INTO dict_key (declaration_id, position, name, is_required, is_readonly, type_id, any_causes)
SELECT declaration_id, position, name, is_required, is_readonly, type_id, any_causes FROM
    old.dict_key;

INSERT INTO mention (declaration_id, role, target_id)
SELECT declaration_id, role, target_id FROM old.mention;

INSERT INTO diagnostic (module_id, position, line, column_offset, severity, code, message)
SELECT module_id, position, line, column_offset, severity, code, message FROM old.diagnostic;
