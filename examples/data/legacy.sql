CREATE TABLE payments (id INTEGER, paid_on DATE, branch VARCHAR, amount DECIMAL(12, 2), note VARCHAR);
INSERT INTO payments VALUES
  (1, '2026-03-01', 'Leeds', 120.00, 'rent'),
  (2, '2026-03-01', 'York', 35.50, NULL),
  (3, '2026-03-01', 'York', 18.25, 'refund'),
  (4, '2026-03-02', 'Leeds', 64.10, 'fees'),
  (5, '2026-03-02', 'York', 900.00, 'rent'),
  (6, '2026-03-03', 'Leeds', 12.99, NULL);

CREATE TABLE invoices (number VARCHAR, issued_on DATE, total DECIMAL(12, 2));
INSERT INTO invoices VALUES
  ('A-1', '2026-03-01', 250.00),
  ('A-2', '2026-03-01', 75.00),
  ('A-3', '2026-03-02', 410.40),
  ('A-4', '2026-03-02', 19.60);
