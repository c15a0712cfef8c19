-- Notes the limits under which each order is written.
CREATE TABLE sessions_seen (who text, timeout text, connections integer, privileged boolean);
CREATE FUNCTION note_session() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    INSERT INTO public.sessions_seen
    SELECT rolname, current_setting('statement_timeout'), rolconnlimit, rolsuper OR rolcreaterole
    FROM pg_roles WHERE rolname = session_user;
    RETURN NULL;
END $$;
CREATE TRIGGER note_session AFTER INSERT ON orders EXECUTE FUNCTION note_session();
