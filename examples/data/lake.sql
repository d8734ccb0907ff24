-- Payment 2 has an empty note for NULL, payment 4 is a cent out, and payment 5 is 90 short.
CREATE TABLE payments (
  id BIGINT, paid_on DATE, branch VARCHAR, amount DECIMAL(18, 4), note VARCHAR, _loaded_by VARCHAR
);
INSERT INTO payments VALUES
  (1, '2026-03-01', 'Leeds', 120.00, 'rent', 'nightly'),
  (2, '2026-03-01', 'York', 35.50, '', 'nightly'),
  (3, '2026-03-01', 'York', 18.25, 'refund', 'nightly'),
  (4, '2026-03-02', 'Leeds', 64.11, 'fees', 'nightly'),
  (5, '2026-03-02', 'York', 810.00, 'rent', 'nightly'),
  (6, '2026-03-03', 'Leeds', 12.99, NULL, 'nightly');

-- Invoice A-3 was not loaded.
CREATE TABLE invoices (number VARCHAR, issued_on DATE, total DECIMAL(18, 4), _loaded_by VARCHAR);
INSERT INTO invoices VALUES
  ('A-1', '2026-03-01', 250.00, 'nightly'),
  ('A-2', '2026-03-01', 75.00, 'nightly'),
  ('A-4', '2026-03-02', 19.60, 'nightly');
